package dev.kith.internal.tree;

import dev.kith.internal.store.Rows;
import java.util.Arrays;

/** The row at each position while a tree is built. Threads work on ranges that do not overlap. */
final class RowPermutation {
    final int[] rows;

    RowPermutation(int size) {
        rows = new int[size];
        Arrays.setAll(rows, row -> row);
    }

    /** The i-th of {@code count} rows that are spread over a range, jittered so that no period in the data misleads. */
    int sample(int from, int to, int i, int count) {
        long jitter = ((from + 31L * to + i) * 0x9E3779B97F4A7C15L) >>> 48;
        return rows[from + (int) (((((long) i << 16) + jitter) * ((to - from) / count)) >>> 16)];
    }

    /** The first row of a range that differs from the row at {@code from}, or -1. */
    int firstDifferent(int from, int to, Rows points) {
        for (int i = from + 1; i < to; i++) {
            if (differingColumn(points, rows[from], rows[i]) >= 0) {
                return rows[i];
            }
        }
        return -1;
    }

    /** Splits a range that the geometry cannot: {@code to} for a run of equal rows, else the middle. */
    int splitAlike(int from, int to, Rows originals) {
        return firstDifferent(from, to, originals) < 0 ? to : (from + to) >>> 1;
    }

    static int differingColumn(Rows points, int row, int other) {
        for (int column = 0; column < points.dimensions(); column++) {
            if (points.get(row, column) != points.get(other, column)) {
                return column;
            }
        }
        return -1;
    }
}
