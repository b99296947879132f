package dev.kith.io.internal.cell;

import java.util.Locale;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Parses numbers as spreadsheets show them: $1,200.50, 1.200,50 EUR, 12%, 5 kg, (300), 1 200 or 1'200. */
public final class FormattedNumbers {
    private static final int MAX_LENGTH = 64;
    private static final int GROUP = 3;
    private static final String GROUPING_SPACES = " '\u00A0\u202F\u2009\u2019";
    private static final Set<String> INFINITIES = Set.of("inf", "infinity", "\u221E");

    /** The distance from a full-width character, as East Asian keyboards type it, to the ASCII one. */
    private static final int FULL_WIDTH = '\uFF10' - '0';

    /** A cell from its first digit to its last, and what stands around that. */
    private record Parts(String digits, String unit, boolean negative) {}

    private FormattedNumbers() {}

    /** The number when {@code mark} is the decimal mark, or NaN if the cell is none. */
    public static double parse(String cell, char mark) {
        double plain = PlainNumbers.parse(cell, mark);
        if (!Double.isNaN(plain) || cell.length() > MAX_LENGTH) {
            return plain;
        }
        String text = ascii(cell);
        Parts parts = split(text, mark);
        if (parts == null) {
            return Double.NaN;
        }
        double size = parts.digits.isEmpty() ? infinity(parts.unit) : size(parts, text, mark);
        return parts.negative ? -size : size;
    }

    /** The unit of a cell that is a number under either decimal mark. It is empty if there is none. */
    public static String unit(String cell) {
        if (cell.length() > MAX_LENGTH || PlainNumbers.isNumber(cell)) {
            return "";
        }
        String text = ascii(cell);
        Parts parts = split(text, Double.isNaN(parse(cell, '.')) ? ',' : '.');
        return parts == null || parts.digits.isEmpty() || !NumberUnits.isKnown(parts.unit, text) ? "" : parts.unit;
    }

    private static @Nullable Parts split(String text, char mark) {
        int from = 0;
        int to = text.length();
        while (to > 0 && !isDigit(text.charAt(to - 1))) {
            to--;
        }
        while (from < to
                && !isDigit(text.charAt(from))
                && !(text.charAt(from) == mark && isDigit(text.charAt(from + 1)))) {
            from++;
        }
        // "EUR-12" and "12+" are a code and a class, not numbers.
        if (text.endsWith("+")
                || (from > 1 && text.charAt(from - 1) == '-' && Character.isLetter(text.charAt(from - 2)))) {
            return null;
        }
        String around = withoutSpaces(text.substring(0, from) + text.substring(to));
        boolean bracketed = around.startsWith("(") && around.endsWith(")");
        String unit = bracketed ? around.substring(1, around.length() - 1) : withoutSign(around);
        return new Parts(text.substring(from, to), unit, bracketed || around.indexOf('-') >= 0);
    }

    private static String ascii(String cell) {
        char[] text = cell.replace('\u2212', '-').toCharArray();
        for (int i = 0; i < text.length; i++) {
            if (text[i] - FULL_WIDTH >= '!' && text[i] - FULL_WIDTH <= '~') {
                text[i] = (char) (text[i] - FULL_WIDTH);
            }
        }
        return new String(text);
    }

    private static double infinity(String word) {
        return INFINITIES.contains(word.toLowerCase(Locale.ROOT)) ? Double.POSITIVE_INFINITY : Double.NaN;
    }

    private static double size(Parts parts, String cell, char mark) {
        if (!NumberUnits.isKnown(parts.unit, cell)) {
            return Double.NaN;
        }
        String plain = withoutGroups(parts.digits, mark);
        // A shifted exponent makes 1.1% exactly 0.011, which dividing by 100 does not.
        return PlainNumbers.parse(parts.unit.equals("%") ? plain + "e-2" : plain, mark);
    }

    /** Drops the marks between thousands, if all are where they belong. Indian groups of two are allowed. */
    private static String withoutGroups(String digits, char mark) {
        int end = digits.indexOf(mark) < 0 ? digits.length() : digits.indexOf(mark);
        if (end <= GROUP + 1 || digits.charAt(0) == '0') {
            return digits;
        }
        char grouping = digits.charAt(end - GROUP - 1);
        if (grouping != (mark == '.' ? ',' : '.') && GROUPING_SPACES.indexOf(grouping) < 0) {
            return digits;
        }
        int start = 0;
        while (start < end - GROUP) {
            int length = digits.indexOf(grouping, start) - start;
            if (length > GROUP || length < (start == 0 ? 1 : grouping == ',' ? GROUP - 1 : GROUP)) {
                return digits;
            }
            start += length + 1;
        }
        return digits.substring(0, end).replace(String.valueOf(grouping), "") + digits.substring(end);
    }

    private static String withoutSign(String text) {
        int sign = Math.max(text.indexOf('-'), text.indexOf('+'));
        return sign < 0 ? text : text.substring(0, sign) + text.substring(sign + 1);
    }

    private static String withoutSpaces(String text) {
        StringBuilder kept = new StringBuilder();
        for (int i = 0; i < text.length(); i++) {
            if (!Character.isSpaceChar(text.charAt(i))) {
                kept.append(text.charAt(i));
            }
        }
        return kept.toString();
    }

    static boolean isDigit(char character) {
        return character >= '0' && character <= '9';
    }
}
