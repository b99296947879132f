package dev.kith.learn.internal.numeric;

import java.util.Arrays;

/** The sum, least value, greatest value and missing count of each column, over the points added so far. */
final class ColumnTotals {
    final double[] sums;
    final double[] lows;
    final double[] highs;
    final int[] missing;

    ColumnTotals(int width) {
        sums = new double[width];
        lows = new double[width];
        highs = new double[width];
        missing = new int[width];
        Arrays.fill(lows, Double.POSITIVE_INFINITY);
        Arrays.fill(highs, Double.NEGATIVE_INFINITY);
    }

    /** Free of branches, so that the compiler vectorises it. */
    void addComplete(double[] point) {
        for (int column = 0; column < point.length; column++) {
            include(column, point[column], point[column], point[column]);
        }
    }

    void addPresent(double[] point) {
        for (int column = 0; column < point.length; column++) {
            if (Double.isNaN(point[column])) {
                missing[column]++;
            } else {
                include(column, point[column], point[column], point[column]);
            }
        }
    }

    void add(ColumnTotals other) {
        for (int column = 0; column < sums.length; column++) {
            include(column, other.sums[column], other.lows[column], other.highs[column]);
            missing[column] += other.missing[column];
        }
    }

    private void include(int column, double sum, double low, double high) {
        sums[column] += sum;
        lows[column] = Math.min(lows[column], low);
        highs[column] = Math.max(highs[column], high);
    }
}
