package dev.kith.internal.metric;

import dev.kith.internal.store.Rows;
import java.util.Arrays;

/** The least and the greatest value of each column, NaN aside. Both are 0 for a column without values. */
record ColumnRanges(double[] lows, double[] highs) {
    static ColumnRanges of(Rows rows) {
        double[] point = new double[rows.dimensions()];
        double[] lows = new double[point.length];
        double[] highs = new double[point.length];
        Arrays.fill(lows, Double.POSITIVE_INFINITY);
        Arrays.fill(highs, Double.NEGATIVE_INFINITY);
        for (int row = 0; row < rows.size(); row++) {
            rows.read(row, point);
            for (int column = 0; column < point.length; column++) {
                if (point[column] < lows[column]) {
                    lows[column] = point[column];
                }
                if (point[column] > highs[column]) {
                    highs[column] = point[column];
                }
            }
        }
        for (int column = 0; column < point.length; column++) {
            if (lows[column] > highs[column]) {
                lows[column] = 0;
                highs[column] = 0;
            }
        }
        return new ColumnRanges(lows, highs);
    }

    /** The width of a column, which is always finite. */
    double range(int column) {
        return Math.min(highs[column] - lows[column], Double.MAX_VALUE);
    }
}
