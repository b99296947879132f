package dev.kith.io.cell;

import java.util.Locale;
import java.util.Set;

/** Parses numbers as spreadsheets show them: $1,200.50, 1.200,50 EUR, 12%, (300), 1 200 or 1'200. */
public final class FormattedNumbers {
    private static final int LONGEST = 64;
    private static final int GROUP = 3;
    private static final String GROUPING_SPACES = " '\u00A0\u202F\u2009\u2019";
    private static final Set<String> INFINITIES = Set.of("inf", "infinity", "\u221E");
    private static final Set<String> UNITS = Set.of(
            "%",
            "\u00B0", "US$", "R$", "A$", "C$", "CA$", "USD", "EUR", "GBP", "CHF", "JPY", "CNY", "INR", "CAD", "AUD",
            "SEK", "NOK", "DKK", "PLN", "kr", "kr.", "z\u0142");

    private FormattedNumbers() {}

    /** The number when {@code mark} is the decimal mark, or NaN if the cell is none. */
    public static double parse(String cell, char mark) {
        double plain = PlainNumbers.parse(cell, mark);
        if (!Double.isNaN(plain) || cell.length() > LONGEST) {
            return plain;
        }
        String text = cell.replace('\u2212', '-');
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
        String around = withoutSpaces(text.substring(0, from) + text.substring(to));
        boolean bracketed = around.startsWith("(") && around.endsWith(")");
        boolean negative = bracketed || around.indexOf('-') >= 0;
        String unit = bracketed ? around.substring(1, around.length() - 1) : withoutSign(around);
        // "EUR-12" and "12+" are a code and a class, not numbers.
        if (text.endsWith("+")
                || (from > 1 && text.charAt(from - 1) == '-' && Character.isLetter(text.charAt(from - 2)))) {
            return Double.NaN;
        }
        double size = from == to ? infinity(unit) : size(text.substring(from, to), unit, mark);
        return negative ? -size : size;
    }

    /** The currency symbol in a cell, or 0. */
    static char currency(String cell) {
        for (int i = 0; i < cell.length(); i++) {
            if (isCurrency(cell.charAt(i))) {
                return cell.charAt(i);
            }
        }
        return 0;
    }

    private static boolean isCurrency(char character) {
        return Character.getType(character) == Character.CURRENCY_SYMBOL;
    }

    private static double infinity(String word) {
        return INFINITIES.contains(word.toLowerCase(Locale.ROOT)) ? Double.POSITIVE_INFINITY : Double.NaN;
    }

    private static double size(String digits, String unit, char mark) {
        boolean symbol = unit.length() == 1 && isCurrency(unit.charAt(0));
        if (!unit.isEmpty() && !symbol && !UNITS.contains(unit)) {
            return Double.NaN;
        }
        String plain = withoutGroups(digits, mark);
        // A shifted exponent makes 1.1% exactly 0.011, which dividing by 100 does not.
        return PlainNumbers.parse(unit.equals("%") ? plain + "e-2" : plain, mark);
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
