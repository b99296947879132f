package dev.kith.cli.frame;

import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.Locale;

/** Numbers as people like to read them, the same in every locale. Files get full precision instead. */
public final class Numbers {
    private static final double SMALLEST_PLAIN = 1e-5;
    private static final double LARGEST_PLAIN = 1e15;

    private Numbers() {}

    /** Rounds to some significant digits, but keeps every digit before the point. */
    public static String rounded(double value, int digits) {
        if (!Double.isFinite(value)) {
            return Double.toString(value);
        }
        double size = Math.abs(value);
        BigDecimal exact = BigDecimal.valueOf(value);
        BigDecimal rounded = exact.round(new MathContext(digits)).stripTrailingZeros();
        if (value != 0 && (size < SMALLEST_PLAIN || size >= LARGEST_PLAIN)) {
            return rounded.toString().toLowerCase(Locale.ROOT);
        }
        return (size >= Math.pow(10, digits) ? exact.setScale(0, RoundingMode.HALF_UP) : rounded).toPlainString();
    }

    /** A whole number with commas between its thousands. */
    public static String grouped(long value) {
        StringBuilder digits = new StringBuilder(Long.toString(value));
        for (int at = digits.length() - 3; at > (value < 0 ? 1 : 0); at -= 3) {
            digits.insert(at, ',');
        }
        return digits.toString();
    }

    /** A count with its noun, as in "1 row" and "1,200 rows". */
    public static String count(long count, String noun) {
        return grouped(count) + " " + noun + (count == 1 ? "" : "s");
    }

    /** A size, as in "12.3 MB". */
    public static String bytes(long bytes) {
        String[] units = {"bytes", "kB", "MB", "GB", "TB"};
        int unit = Math.min(units.length - 1, (Long.toString(bytes).length() - 1) / 3);
        return rounded(bytes / Math.pow(1000, unit), 3) + " " + units[unit];
    }
}
