package dev.kith.internal.store;

import java.util.Arrays;

/** A reusable buffer for the non-zeros of one row, in ascending order of their columns. Not thread-safe. */
public final class SparseRow {
    private int[] columns = new int[16];
    private double[] values = new double[16];
    private int size;

    /** Takes the non-zeros of the first {@code dimensions} values. */
    public SparseRow set(double[] point, int dimensions) {
        clear();
        for (int column = 0; column < dimensions; column++) {
            if (point[column] != 0) {
                add(column, point[column]);
            }
        }
        return this;
    }

    public void clear() {
        size = 0;
    }

    /** Appends a value whose column is beyond all those so far. */
    public void add(int column, double value) {
        if (size == columns.length) {
            columns = Arrays.copyOf(columns, 2 * size);
            values = Arrays.copyOf(values, 2 * size);
        }
        columns[size] = column;
        values[size++] = value;
    }

    public int size() {
        return size;
    }

    public int column(int index) {
        return columns[index];
    }

    public double value(int index) {
        return values[index];
    }

    /** Writes the dense row from {@code start} on, and returns the array. */
    public double[] scatter(double[] dense, int start, int dimensions) {
        Arrays.fill(dense, start, start + dimensions, 0);
        for (int i = 0; i < size; i++) {
            dense[start + columns[i]] = values[i];
        }
        return dense;
    }

    public int[] copyColumns() {
        return Arrays.copyOf(columns, size);
    }

    public double[] copyValues() {
        return Arrays.copyOf(values, size);
    }
}
