package dev.kith.internal.store;

import dev.kith.internal.kernel.RowEncoding;
import java.util.function.DoublePredicate;
import org.jspecify.annotations.Nullable;

/** Moves rows between encodings, and chooses the encoding in which new rows join an index. */
public final class RowConversions {
    /** Floats are written with at most this many digits. */
    private static final int FLOAT_DIGITS = 9;

    /** From here on, a float cannot hold every whole number. */
    private static final double FIRST_SKIPPED_WHOLE = 0x1p24;

    /** Far more than the error of scaling a double to nine digits, and far less than a tenth digit. */
    private static final double SCALING_ERROR = 1e-5;

    private RowConversions() {}

    /** A value that an encoding cannot store, and its place. */
    public record Misfit(int row, int column, double value) {}

    /** The rows in an encoding: themselves, or a rounded copy. The caller has checked their range. */
    public static Rows convert(Rows rows, RowEncoding encoding) {
        return rows.encoding() == encoding ? rows : copy(rows, Rows.allocate(encoding, rows.size(), rows.dimensions()));
    }

    /** Rounds the rows into as many others, and returns those. The caller has checked their range. */
    public static Rows copy(Rows rows, Rows target) {
        SparseRow nonZeros = new SparseRow();
        double[] point = new double[target.isSparse() ? 0 : rows.dimensions()];
        for (int row = 0; row < rows.size(); row++) {
            if (target.isSparse()) {
                target.write(row, rows.read(row, nonZeros));
            } else {
                target.write(row, rows.read(row, point));
            }
        }
        return target;
    }

    /** The first non-zero value that fails a test, or null. */
    public static @Nullable Misfit firstMisfit(Rows rows, DoublePredicate fits) {
        SparseRow nonZeros = new SparseRow();
        for (int row = 0; row < rows.size(); row++) {
            rows.read(row, nonZeros);
            for (int i = 0; i < nonZeros.size(); i++) {
                if (!fits.test(nonZeros.value(i))) {
                    return new Misfit(row, nonZeros.column(i), nonZeros.value(i));
                }
            }
        }
        return null;
    }

    /** The encoding of an index once it has these rows too: its own if that holds them, or else floats or doubles. */
    public static RowEncoding joint(RowEncoding current, Rows rows) {
        if (holds(current.dense(), rows)) {
            return current;
        }
        RowEncoding wider =
                current.isNarrow() && holds(RowEncoding.FLOAT, rows) ? RowEncoding.FLOAT : RowEncoding.DOUBLE;
        return current.isSparse() ? wider.sparse() : wider;
    }

    /** Whether a dense encoding holds every value. Floats also hold the decimals that they are written as. */
    public static boolean holds(RowEncoding encoding, Rows rows) {
        DoublePredicate fits = value -> encoding.round(value) == value
                || (Double.isNaN(value) && encoding.isFloatingPoint())
                || (encoding == RowEncoding.FLOAT && isWrittenFloat(value));
        return encoding.includes(rows.encoding()) || firstMisfit(rows, fits) == null;
    }

    /** Whether a value is a short decimal, such as 0.1, whose nearest float agrees with it in every digit. */
    private static boolean isWrittenFloat(double value) {
        double size = Math.abs(value);
        if (!(size >= Float.MIN_NORMAL && size < FIRST_SKIPPED_WHOLE)) {
            return false;
        }
        double scale = StrictMath.pow(10, FLOAT_DIGITS - 1 - Math.floor(StrictMath.log10(size)));
        long digits = Math.round(size * scale);
        long lastPlace = 1;
        while (digits % (10 * lastPlace) == 0) {
            lastPlace *= 10;
        }
        return Math.abs(size * scale - digits) < SCALING_ERROR
                && Math.abs((float) size * scale - digits) <= lastPlace / 2.0 + SCALING_ERROR;
    }
}
