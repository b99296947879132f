package dev.kith.io.internal.sparse;

import dev.kith.Precision;
import dev.kith.SparseBuilder;
import dev.kith.Vectors;
import dev.kith.io.internal.source.BadCellException;
import dev.kith.io.internal.source.FormatException;
import dev.kith.io.internal.source.ReadLimits;
import java.util.Arrays;

/** Collects the entries of a matrix in any order. Entries in the same place add up. */
final class MatrixEntries {
    /** So many rows may have no entry, so that a false size cannot force a large allocation. */
    private static final int MAX_EMPTY_ROWS = 1 << 24;

    private final long rowCount;
    private final long columnCount;
    private int[] rows = new int[16];
    private int[] columns = new int[16];
    private double[] values = new double[16];
    private int size;

    MatrixEntries(String place, long rowCount, long columnCount) {
        this.rowCount = ReadLimits.checkRows(place, rowCount);
        this.columnCount = columnCount;
        if (columnCount < 1 || columnCount > ReadLimits.SPARSE_COLUMNS) {
            throw new FormatException(
                    place, "a sparse row has from 1 to " + ReadLimits.SPARSE_COLUMNS + " columns, not " + columnCount);
        }
    }

    /** Adds an entry, whose row and column count from 0. */
    void add(long row, long column, double value) {
        if (row < 0 || row >= rowCount || column < 0 || column >= columnCount) {
            throw new BadCellException(
                    "the entry lies outside the matrix of " + rowCount + " rows and " + columnCount + " columns");
        }
        if (size == values.length) {
            int capacity = (int) Math.min(Vectors.MAX_SIZE, 2L * size);
            if (capacity == size) {
                throw new BadCellException("there are more than the limit of " + size + " entries");
            }
            rows = Arrays.copyOf(rows, capacity);
            columns = Arrays.copyOf(columns, capacity);
            values = Arrays.copyOf(values, capacity);
        }
        rows[size] = (int) row;
        columns[size] = (int) column;
        values[size++] = value;
    }

    /** Sorts the entries into rows, by counting. */
    Vectors toRows(String place, Precision precision) {
        if (rowCount - size > MAX_EMPTY_ROWS) {
            throw new FormatException(place, "more than the limit of " + MAX_EMPTY_ROWS + " rows are empty");
        }
        int[] ends = new int[(int) rowCount + 1];
        for (int i = 0; i < size; i++) {
            ends[rows[i] + 1]++;
        }
        for (int row = 0; row < rowCount; row++) {
            ends[row + 1] += ends[row];
        }
        int[] order = new int[size];
        for (int i = 0; i < size; i++) {
            order[ends[rows[i]]++] = i;
        }
        SparseBuilder builder = Vectors.sparseBuilder(precision);
        for (int row = 0; row < rowCount; row++) {
            int start = row == 0 ? 0 : ends[row - 1];
            int[] rowColumns = new int[ends[row] - start];
            double[] rowValues = new double[rowColumns.length];
            for (int i = 0; i < rowColumns.length; i++) {
                rowColumns[i] = columns[order[start + i]];
                rowValues[i] = values[order[start + i]];
            }
            builder.add(rowColumns, rowValues, rowColumns.length);
        }
        return builder.build((int) columnCount);
    }
}
