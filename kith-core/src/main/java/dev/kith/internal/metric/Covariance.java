package dev.kith.internal.metric;

import dev.kith.internal.exec.Workers;
import dev.kith.internal.store.Rows;
import java.util.Arrays;

/**
 * The sample covariance of rows whose columns are scaled to about 1, so that no product overflows.
 *
 * @param scales for each column a power of two, or 0 if it is constant
 * @param lower the lower triangle
 */
record Covariance(double[] mean, double[] scales, double[][] lower) {
    /** The rows are summed in up to this many parts, however many threads there are, so the sum is always the same. */
    private static final int MAX_PARTS = 16;

    private static final long MIN_PRODUCTS_PER_PART = 1 << 22;
    private static final int MAX_EXPONENT = 900;

    static Covariance of(Rows rows, Workers workers) {
        int columns = rows.dimensions();
        ColumnRanges ranges = ColumnRanges.of(rows);
        double[] scales = new double[columns];
        for (int column = 0; column < columns; column++) {
            int exponent = Math.clamp(Math.getExponent(ranges.range(column)), -MAX_EXPONENT, MAX_EXPONENT);
            scales[column] = ranges.range(column) == 0 ? 0 : Math.scalb(1.0, -exponent);
        }
        Covariance total = new Covariance(mean(rows, ranges.lows(), scales), scales, triangle(columns));

        // No part is so small that its sums would outweigh its rows.
        long worthwhile =
                Math.min((long) rows.size() * columns * columns / MIN_PRODUCTS_PER_PART, rows.size() / columns);
        int rowsPerPart = Math.ceilDiv(rows.size(), Math.clamp(worthwhile, 1, MAX_PARTS));
        double[][][] parts = new double[Math.ceilDiv(rows.size(), rowsPerPart)][][];
        workers.silent()
                .run(
                        "measuring",
                        rows.size(),
                        rowsPerPart,
                        () -> (from, to) -> parts[from / rowsPerPart] = total.products(rows.slice(from, to)));
        for (double[][] part : parts) {
            for (int i = 0; i < columns; i++) {
                for (int j = 0; j <= i; j++) {
                    total.lower[i][j] += part[i][j] / Math.max(1, rows.size() - 1);
                }
            }
        }
        return total;
    }

    private static double[] mean(Rows rows, double[] lows, double[] scales) {
        double[] point = new double[lows.length];
        double[] mean = new double[lows.length];
        for (int row = 0; row < rows.size(); row++) {
            rows.read(row, point);
            for (int i = 0; i < mean.length; i++) {
                mean[i] += point[i] * scales[i] - lows[i] * scales[i];
            }
        }
        Arrays.setAll(mean, i -> scales[i] == 0 ? lows[i] : (lows[i] * scales[i] + mean[i] / rows.size()) / scales[i]);
        return mean;
    }

    private static double[][] triangle(int columns) {
        double[][] lower = new double[columns][];
        Arrays.setAll(lower, i -> new double[i + 1]);
        return lower;
    }

    /** Takes four rows in each pass over the sums, which quarters their loads and stores. */
    private double[][] products(Rows rows) {
        double[][] sums = triangle(mean.length);
        double[][] points = new double[4][mean.length];
        for (int row = 0; row < rows.size(); row += points.length) {
            for (int i = 0; i < points.length; i++) {
                centre(row + i < rows.size() ? rows.read(row + i, points[i]) : mean, points[i]);
            }
            for (int i = 0; i < sums.length; i++) {
                addProducts(sums[i], i, points[0], points[1], points[2], points[3]);
            }
        }
        return sums;
    }

    private static void addProducts(double[] sums, int column, double[] a, double[] b, double[] c, double[] d) {
        double ofA = a[column];
        double ofB = b[column];
        double ofC = c[column];
        double ofD = d[column];
        for (int i = 0; i < sums.length; i++) {
            sums[i] += (ofA * a[i] + ofB * b[i]) + (ofC * c[i] + ofD * d[i]);
        }
    }

    private void centre(double[] point, double[] centred) {
        for (int i = 0; i < mean.length; i++) {
            centred[i] = point[i] * scales[i] - mean[i] * scales[i];
        }
    }
}
