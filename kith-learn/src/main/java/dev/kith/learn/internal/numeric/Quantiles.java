package dev.kith.learn.internal.numeric;

import java.util.Arrays;
import java.util.stream.IntStream;

/** Order statistics, by linear interpolation between the two nearest values. */
public final class Quantiles {
    private static final int ROUGH_SIZE = 500;

    private Quantiles() {}

    /** The value below which a share of the values lie. */
    public static double of(double[] values, double share) {
        return ofSorted(sortedPresent(values), share);
    }

    public static double ofSorted(double[] sorted, double share) {
        double position = share * (sorted.length - 1);
        double below = sorted[(int) position];
        return below + (position % 1) * (sorted[(int) Math.ceil(position)] - below);
    }

    public static double median(double[] values) {
        return of(values, 0.5);
    }

    /** The median of some hundreds of evenly spaced values, where sorting them all would cost more than making them. */
    public static double roughMedian(double[] values) {
        double[] some = new double[Math.min(values.length, ROUGH_SIZE)];
        Arrays.setAll(some, i -> values[(int) ((long) i * values.length / some.length)]);
        return median(some);
    }

    /** A sorted copy of the values that are not NaN. */
    public static double[] sortedPresent(double[] values) {
        double[] sorted = values.clone();
        Arrays.sort(sorted);
        int count = sorted.length;
        while (count > 0 && Double.isNaN(sorted[count - 1])) {
            count--;
        }
        return count == sorted.length ? sorted : Arrays.copyOf(sorted, count);
    }

    /** Each value's place from 0 to 1 in their order. Equal values share the middle of their places. */
    public static double[] ranks(double[] values) {
        int[] order = KeySort.byValue(IntStream.range(0, values.length).toArray(), i -> values[i]);
        double[] ranks = new double[values.length];
        for (int from = 0, to = 0; from < order.length; from = to) {
            while (to < order.length && values[order[to]] == values[order[from]]) {
                to++;
            }
            for (int place = from; place < to; place++) {
                ranks[order[place]] = (from + to) / 2.0 / order.length;
            }
        }
        return ranks;
    }
}
