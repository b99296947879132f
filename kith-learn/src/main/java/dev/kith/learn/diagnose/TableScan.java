package dev.kith.learn.diagnose;

import dev.kith.Vectors;
import dev.kith.internal.exec.Workers;
import dev.kith.learn.internal.numeric.ColumnSummary;
import dev.kith.learn.internal.numeric.DuplicateRows;
import java.util.stream.IntStream;

/**
 * What only a pass over all rows can tell: a sample misses most pairs of copies, and every rare value.
 *
 * @param low each column's least value
 * @param high each column's greatest value
 * @param firstCopy for each row, the first row that equals it, which is mostly itself
 * @param zeroRow the first row of zeros, or -1
 */
record TableScan(double[] low, double[] high, int[] firstCopy, int zeroRow) {
    static TableScan of(Vectors rows, Workers workers) {
        ColumnSummary summary =
                new ColumnSummary(rows, IntStream.range(0, rows.size()).toArray(), true, workers);
        return new TableScan(
                IntStream.range(0, rows.dimensions()).mapToDouble(summary::low).toArray(),
                IntStream.range(0, rows.dimensions()).mapToDouble(summary::high).toArray(),
                DuplicateRows.firstCopies(rows, workers),
                IntStream.range(0, rows.size())
                        .filter(row -> isZero(rows, row))
                        .findFirst()
                        .orElse(-1));
    }

    double range(int column) {
        return high[column] - low[column];
    }

    /** The columns that hold more than one value. */
    int[] varyingColumns() {
        return IntStream.range(0, low.length)
                .filter(column -> range(column) > 0)
                .toArray();
    }

    /** The rows that equal no earlier one, with or without the row of zeros. */
    int[] distinctRows(boolean withZeros) {
        return IntStream.range(0, firstCopy.length)
                .filter(row -> firstCopy[row] == row && (withZeros || row != zeroRow))
                .toArray();
    }

    private static boolean isZero(Vectors rows, int row) {
        int column = 0;
        while (column < rows.dimensions() && rows.get(row, column) == 0) {
            column++;
        }
        return column == rows.dimensions();
    }
}
