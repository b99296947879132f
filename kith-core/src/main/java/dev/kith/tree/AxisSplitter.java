package dev.kith.tree;

import dev.kith.store.Rows;
import java.util.Arrays;

/** Splits at the mean of the axis along which a small sample of the range spreads most. */
final class AxisSplitter implements Part.Splitter {
    private static final int SMALL_SAMPLE = 12;
    private static final int LARGE_SAMPLE = 64;
    private static final int ROWS_PER_SAMPLE = 16;

    private final Order order;
    private final Rows places;
    private final Rows originals;
    private final int[] sample = new int[LARGE_SAMPLE];
    private final double[] values = new double[LARGE_SAMPLE];

    AxisSplitter(Order order, Rows places, Rows originals) {
        this.order = order;
        this.places = places;
        this.originals = originals;
    }

    @Override
    public int split(int from, int to) {
        int count = Math.clamp((to - from) / ROWS_PER_SAMPLE, SMALL_SAMPLE, LARGE_SAMPLE);
        for (int i = 0; i < count; i++) {
            sample[i] = order.sample(from, to, i, count);
        }
        int widest = 0;
        double widestSpread = 0;
        for (int axis = 0; axis < places.dimensions(); axis++) {
            double mean = load(axis, count);
            double spread = 0;
            for (int i = 0; i < count; i++) {
                spread += Math.abs(values[i] - mean);
            }
            if (spread > widestSpread) {
                widest = axis;
                widestSpread = spread;
            }
        }
        int middle = order.partition(from, to, places, widest, pivot(widest, count));
        return middle > from && middle < to ? middle : peel(from, to);
    }

    /** Reads the sample's values on one axis, and returns their mean. */
    private double load(int axis, int count) {
        double share = 1.0 / count;
        double mean = 0;
        for (int i = 0; i < count; i++) {
            values[i] = places.get(sample[i], axis);
            mean += share * values[i];
        }
        return mean;
    }

    /** The mean tends to fall in the gaps between clusters, but the median takes over where the mean is lopsided. */
    private double pivot(int axis, int count) {
        double mean = load(axis, count);
        int below = 0;
        for (int i = 0; i < count; i++) {
            below += (int) (Double.doubleToRawLongBits(values[i] - mean) >>> 63);
        }
        if (Math.min(below, count - below) > count / 8) {
            return mean;
        }
        Arrays.sort(values, 0, count);
        double median = values[count / 2];
        return median == values[0] ? Math.nextUp(median) : median;
    }

    /** Where the sample saw only copies of one row, parts them from whatever else there is. */
    private int peel(int from, int to) {
        int first = order.rows[from];
        int other = order.firstDifferent(from, to, places);
        if (other < 0) {
            return order.splitAlike(from, to, originals);
        }
        int axis = Order.differingColumn(places, first, other);
        double value = places.get(first, axis);
        return order.partition(from, to, places, axis, places.get(other, axis) < value ? value : Math.nextUp(value));
    }
}
