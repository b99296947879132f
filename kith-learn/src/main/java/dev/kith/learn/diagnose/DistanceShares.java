package dev.kith.learn.diagnose;

import dev.kith.Metric;
import dev.kith.Vectors;
import dev.kith.learn.internal.numeric.RandomDraws;
import java.util.Arrays;
import java.util.SplittableRandom;

/** Splits the distances between rows among the columns. Under the Euclidean metric the shares are the variances'. */
final class DistanceShares {
    private static final int PAIRS = 8_000;

    private DistanceShares() {}

    /** Pairs each row with the one some steps on: at every step in a small table, and at a few in a large one. */
    static double[] measure(DistinctSample sample, TableScan scan, SplittableRandom random) {
        Vectors rows = sample.rows();
        MeasuredMetric metric = sample.metric();
        double widest = Arrays.stream(scan.varyingColumns())
                .mapToDouble(scan::range)
                .max()
                .orElseThrow();
        double[] sums = new double[rows.dimensions()];
        double[] gaps = new double[sums.length];
        double[] other = new double[sums.length];
        int[] order = RandomDraws.permutation(rows.size(), random);
        for (int step = 1; step <= Math.min(order.length - 1, Math.ceilDiv(PAIRS, order.length)); step++) {
            for (int i = 0; i < order.length; i++) {
                rows.row(order[i], gaps);
                rows.row(order[(i + step) % order.length], other);
                add(gaps, other, metric, metric.isAngular() ? 1 : widest, sums);
            }
        }
        double total = Arrays.stream(sums).sum();
        return Arrays.stream(sums).map(sum -> sum / total).toArray();
    }

    private static void add(double[] one, double[] other, MeasuredMetric metric, double widest, double[] sums) {
        // Gaps are taken in a unit that keeps their powers in range. Above the square, that is the pair's own largest.
        double unit = metric.geometry().power() <= 2 ? widest : Metric.CHEBYSHEV.distance(one, other);
        for (int column = 0; column < sums.length; column++) {
            sums[column] += metric.geometry().term(Math.abs(one[column] - other[column]) / unit);
        }
    }
}
