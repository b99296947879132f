package dev.kith;

import dev.kith.internal.exec.Workers;
import dev.kith.internal.kernel.RowEncoding;
import dev.kith.internal.store.RowConversions;
import dev.kith.internal.store.RowConversions.Misfit;
import dev.kith.internal.store.Rows;

/** Rounds rows to a precision, and refuses a value that is beyond its range. */
final class Rounding {
    private Rounding() {}

    /** The rows in a dense encoding or in its sparse form: themselves, or a copy. */
    static Rows apply(Rows rows, RowEncoding encoding, boolean isSparse, Workers workers) {
        check(rows, encoding, isSparse, workers);
        if (isSparse || rows.encoding() == encoding || rows.size() == 0) {
            return RowConversions.convert(rows, isSparse ? encoding.sparse() : encoding);
        }
        Rows copy = Rows.allocate(encoding, rows.size(), rows.dimensions());
        workers.silent()
                .run(
                        "rounding",
                        rows.size(),
                        Checks.rowsPerChunk(rows),
                        () -> (from, to) -> RowConversions.copy(rows.slice(from, to), copy.slice(from, to)));
        return copy;
    }

    /** Refuses what {@link #apply} would. */
    static void check(Rows rows, RowEncoding encoding, boolean isSparse, Workers workers) {
        if (isSparse && encoding.isNarrow()) {
            throw new IllegalArgumentException("sparse rows are floats or doubles, not " + encoding);
        }
        if (rows.isSparse() && !isSparse) {
            Checks.table(rows.size(), rows.dimensions(), encoding);
        }
        if (!encoding.includes(rows.encoding()) && rows.size() > 0) {
            Misfit misfit = Checks.firstMisfit(
                    rows, workers, part -> RowConversions.firstMisfit(part, value -> isInRange(value, encoding)));
            if (misfit != null) {
                throw outOfRange(misfit, encoding);
            }
        }
    }

    /** Refuses a value of one row. */
    static void check(int row, double[] point, RowEncoding encoding) {
        for (int column = 0; column < point.length; column++) {
            if (!isInRange(point[column], encoding)) {
                throw outOfRange(new Misfit(row, column, point[column]), encoding);
            }
        }
    }

    /** Whether rounding leaves a value finite, or as it was. */
    private static boolean isInRange(double value, RowEncoding encoding) {
        return Double.isFinite(value) ? Double.isFinite(encoding.round(value)) : encoding.isFloatingPoint();
    }

    private static BadValueException outOfRange(Misfit misfit, RowEncoding encoding) {
        String problem = encoding == RowEncoding.BIT ? " is not 0 or 1" : " is beyond the range of " + encoding;
        return new BadValueException("row " + misfit.row(), misfit.row(), misfit.column(), misfit.value() + problem);
    }
}
