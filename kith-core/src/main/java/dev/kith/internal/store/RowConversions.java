package dev.kith.internal.store;

import dev.kith.internal.kernel.RowEncoding;
import java.util.function.DoublePredicate;
import org.jspecify.annotations.Nullable;

/** Moves rows between encodings, and chooses the encoding in which new rows join an index. */
public final class RowConversions {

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

    /** Whether a dense encoding holds every value. */
    public static boolean holds(RowEncoding encoding, Rows rows) {
        DoublePredicate fits =
                value -> encoding.round(value) == value || (Double.isNaN(value) && encoding.isFloatingPoint());
        return encoding.includes(rows.encoding()) || firstMisfit(rows, fits) == null;
    }
}
