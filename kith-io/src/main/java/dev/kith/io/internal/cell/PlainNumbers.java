package dev.kith.io.internal.cell;

import ch.randelshofer.fastdoubleparser.JavaDoubleParser;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;

/** Parses numbers as programs write them: a sign, digits, a decimal mark and an exponent. Rounding is correct. */
public final class PlainNumbers {
    /** In place of a decimal mark, to accept none. */
    public static final char NO_MARK = 0xFFFF;

    private static final int MAX_EXACT_DIGITS = 15;
    private static final int EXPONENT_CAP = 100_000;
    private static final double[] POWERS_OF_TEN = {
        1e0, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15, 1e16, 1e17, 1e18, 1e19,
        1e20, 1e21, 1e22
    };

    private PlainNumbers() {}

    public static boolean isNumber(String text) {
        return !Double.isNaN(parse(text, '.'));
    }

    public static double parse(String text, char mark) {
        byte[] bytes = text.getBytes(StandardCharsets.ISO_8859_1);
        return parse(bytes, 0, bytes.length, mark);
    }

    /**
     * As {@link #parse(byte[], int, int, char)}, for an array with {@link SwarBytes#SLACK}. The usual forms take no branch
     * that depends on a digit, a sign or a length, which a processor could not foresee.
     */
    public static double parseInPlace(byte[] bytes, int from, int to, char mark) {
        long negative = (((bytes[from] ^ '-') & 0xFF) - 1L) >>> (Long.SIZE - 1);
        int start = from + (int) negative;
        int length = to - start;
        if (length > MAX_EXACT_DIGITS + 1) {
            return parseLongInPlace(bytes, from, to, mark);
        }
        int whole = Math.min(length, SwarBytes.before(bytes, start, mark));
        int fraction = length - whole - 1;
        long digits = whole > 0 ? SwarBytes.digits(bytes, start, whole) : -1;
        double number = (double) digits;
        if (fraction >= 0) {
            if (fraction == 0 || whole == Long.BYTES) {
                return parse(bytes, from, to, mark);
            }
            int first = Math.min(fraction, Long.BYTES);
            long part = SwarBytes.digits(bytes, to - fraction, first);
            number = number * POWERS_OF_TEN[first] + (double) part;
            digits |= part;
            if (fraction > first) {
                part = SwarBytes.digits(bytes, to - fraction + first, fraction - first);
                number = number * POWERS_OF_TEN[fraction - first] + (double) part;
                digits |= part;
            }
            number /= POWERS_OF_TEN[fraction];
        }
        return digits < 0 ? parse(bytes, from, to, mark) : number * (double) (1 - 2 * negative);
    }

    /** The library's syntax is Java's. These checks rule out what that adds: hexadecimals, "1f" and "Infinity". */
    private static double parseLongInPlace(byte[] bytes, int from, int to, char mark) {
        if (mark != '.'
                || bytes[from] <= ' '
                || !FormattedNumbers.isDigit((char) bytes[to - 1])
                || bytes[from + 1] > '9'
                || bytes[from + 2] > '9') {
            return parse(bytes, from, to, mark);
        }
        try {
            return JavaDoubleParser.parseDouble(bytes, from, to - from);
        } catch (NumberFormatException _) {
            return Double.NaN;
        }
    }

    /** The number, or NaN if the bytes are anything else. */
    public static double parse(byte[] bytes, int from, int to, char mark) {
        int at = from < to && (bytes[from] == '-' || bytes[from] == '+') ? from + 1 : from;
        int firstDigit = at;
        int markAt = -1;
        long digits = 0;
        for (; at < to; at++) {
            int digit = bytes[at] - '0';
            if (digit >= 0 && digit <= 9) {
                digits = digits * 10 + digit;
            } else if (bytes[at] == mark && markAt < 0) {
                markAt = at;
            } else {
                break;
            }
        }
        int count = at - firstDigit - (markAt < 0 ? 0 : 1);
        int exponent = at == to ? 0 : exponent(bytes, at, to);
        if (count == 0 || exponent == Integer.MIN_VALUE) {
            return Double.NaN;
        }
        exponent -= markAt < 0 ? 0 : at - markAt - 1;
        if (count > MAX_EXACT_DIGITS || Math.abs(exponent) >= POWERS_OF_TEN.length) {
            return parseLong(bytes, from, to, mark == '.' ? -1 : markAt);
        }
        // Both operands are exact, so the one rounding is that of the result (Clinger, 1990).
        double number = exponent < 0 ? digits / POWERS_OF_TEN[-exponent] : digits * POWERS_OF_TEN[exponent];
        return bytes[from] == '-' ? -number : number;
    }

    /** The value of an ending such as "e-5", or the least int if it is anything else. */
    private static int exponent(byte[] bytes, int from, int to) {
        int at = from + 1 < to && (bytes[from + 1] == '-' || bytes[from + 1] == '+') ? from + 2 : from + 1;
        if ((bytes[from] != 'e' && bytes[from] != 'E') || at == to) {
            return Integer.MIN_VALUE;
        }
        int exponent = 0;
        for (; at < to; at++) {
            if (bytes[at] < '0' || bytes[at] > '9') {
                return Integer.MIN_VALUE;
            }
            exponent = Math.min(EXPONENT_CAP, exponent * 10 + bytes[at] - '0');
        }
        return bytes[from + 1] == '-' ? -exponent : exponent;
    }

    private static double parseLong(byte[] bytes, int from, int to, int commaAt) {
        if (commaAt < 0) {
            return JavaDoubleParser.parseDouble(bytes, from, to - from);
        }
        byte[] copy = Arrays.copyOfRange(bytes, from, to);
        copy[commaAt - from] = '.';
        return JavaDoubleParser.parseDouble(copy);
    }
}
