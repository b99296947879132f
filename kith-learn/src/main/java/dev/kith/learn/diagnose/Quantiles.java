package dev.kith.learn.diagnose;

import java.util.Arrays;

/** Order statistics of a few numbers. */
final class Quantiles {
    private static final int ROUGH_SIZE = 500;

    private Quantiles() {}

    /** The value below which a share of the values lie, interpolated between the two nearest. */
    static double of(double[] values, double share) {
        double[] sorted = values.clone();
        Arrays.sort(sorted);
        double position = share * (sorted.length - 1);
        double below = sorted[(int) position];
        return below + (position % 1) * (sorted[(int) Math.ceil(position)] - below);
    }

    static double median(double[] values) {
        return of(values, 0.5);
    }

    /** The median of some hundreds of evenly spaced values, where sorting them all would cost more than making them. */
    static double roughMedian(double[] values) {
        double[] some = new double[Math.min(values.length, ROUGH_SIZE)];
        Arrays.setAll(some, i -> values[(int) ((long) i * values.length / some.length)]);
        return median(some);
    }
}
