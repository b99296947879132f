package dev.kith;

import dev.kith.internal.kernel.RowEncoding;
import dev.kith.internal.store.Memory;
import dev.kith.internal.store.Rows;
import dev.kith.internal.store.SparseRow;
import dev.kith.internal.store.SparseStorage;
import java.util.Arrays;
import java.util.Objects;
import java.util.function.IntToDoubleFunction;

/**
 * Collects sparse rows one at a time. Not thread-safe.
 *
 * {@snippet :
 * Vectors documents = Vectors.sparseBuilder(Precision.FLOAT)
 *         .add(new int[] {7, 40_312}, new double[] {0.6, 0.8})
 *         .add(new int[] {7}, new double[] {1})
 *         .build(50_000);
 * }
 */
public final class SparseBuilder {
    private final RowEncoding encoding;
    private final SparseStorage entries;
    private final SparseRow row = new SparseRow();
    private long[] spans = new long[16];
    private int size;
    private int lastColumn = -1;
    private int rowOfLastColumn;

    SparseBuilder(Precision precision, long nonZeros) {
        this.encoding = precision.encoding().sparse();
        this.entries = new SparseStorage(encoding, nonZeros);
    }

    /** Adds a row from arrays of equal length, as {@link #add(int[], double[], int)} does. */
    public SparseBuilder add(int[] columns, double[] values) {
        if (columns.length != values.length) {
            throw new IllegalArgumentException(
                    "row " + size + " has " + columns.length + " columns but " + values.length + " values");
        }
        return add(columns, values, columns.length);
    }

    /**
     * Adds a row. The values of a repeated column are summed, and zeros are dropped.
     *
     * @param columns column numbers from 0, in any order
     * @param values the value in each of those columns
     * @param count how many entries of the two arrays to take
     * @throws BadValueException if a column is negative or beyond {@link Vectors#MAX_SPARSE_DIMENSIONS}
     */
    public SparseBuilder add(int[] columns, double[] values, int count) {
        Objects.checkFromIndexSize(0, count, Math.min(columns.length, values.length));
        Checks.room(size, 1);
        long[] order = new long[count];
        for (int i = 0; i < count; i++) {
            checkColumn(size, columns[i], Vectors.MAX_SPARSE_DIMENSIONS);
            order[i] = (long) columns[i] << Integer.SIZE | i;
        }
        Arrays.sort(order);
        row.clear();
        for (int i = 0; i < count; ) {
            int column = columns[(int) order[i]];
            double sum = 0;
            while (i < count && columns[(int) order[i]] == column) {
                sum += values[(int) order[i++]];
            }
            row.add(column, sum);
        }
        if (count > 0 && row.column(row.size() - 1) > lastColumn) {
            lastColumn = row.column(row.size() - 1);
            rowOfLastColumn = size;
        }
        if (size == spans.length) {
            spans = Arrays.copyOf(spans, (int) Math.min(Vectors.MAX_SIZE, 2L * size));
        }
        spans[size++] = entries.append(row);
        return this;
    }

    /**
     * The rows so far.
     *
     * @param dimensions the number of columns
     * @throws BadValueException if a row has a column beyond them
     */
    public Vectors build(int dimensions) {
        Checks.table(size, dimensions, encoding);
        checkColumn(rowOfLastColumn, Math.max(0, lastColumn), dimensions);
        return new Vectors(new Rows(Memory.of(Arrays.copyOf(spans, size)), encoding, size, dimensions, entries));
    }

    /** Adds the rows of a matrix in compressed sparse row form. */
    SparseBuilder addAll(int[] rowStarts, int[] columns, int valueCount, IntToDoubleFunction value) {
        if (rowStarts.length == 0
                || rowStarts[0] != 0
                || rowStarts[rowStarts.length - 1] != columns.length
                || valueCount != columns.length) {
            throw new IllegalArgumentException("the row starts must run from 0 to the number of entries, but there are "
                    + columns.length + " columns and " + valueCount + " values");
        }
        for (int i = 0; i + 1 < rowStarts.length; i++) {
            int from = rowStarts[i];
            int to = rowStarts[i + 1];
            if (to < from || to > columns.length) {
                throw new IllegalArgumentException("row " + i + " runs from entry " + from + " to entry " + to);
            }
            double[] values = new double[to - from];
            Arrays.setAll(values, entry -> value.applyAsDouble(from + entry));
            add(Arrays.copyOfRange(columns, from, to), values);
        }
        return this;
    }

    private static void checkColumn(int row, int column, int dimensions) {
        if (column < 0 || column >= dimensions) {
            throw new BadValueException("row " + row, row, column, "columns run from 0 to " + (dimensions - 1));
        }
    }
}
