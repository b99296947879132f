package dev.kith.internal.tree;

import static dev.kith.internal.kernel.ColumnKernel.BOXES;
import static dev.kith.internal.kernel.ColumnKernel.POINTS;

import dev.kith.internal.store.Rows;

/** Splits across the axis along which a sample of the range spreads most, so that leaves and nodes come out full. */
final class AxisSplitter implements SplitNode.Splitter {
    private static final int SMALL_SAMPLE = 16;
    private static final int LARGE_SAMPLE = 128;
    private static final int ROWS_PER_SAMPLE = 16;

    private final RowPermutation order;
    private final Rows places;
    private final Rows originals;
    private final RangePartitioner partitioner;

    private final int[] sample = new int[LARGE_SAMPLE];
    private final double[] values = new double[LARGE_SAMPLE];
    private int lastAxis;

    AxisSplitter(RowPermutation order, Rows places, Rows originals) {
        this.order = order;
        this.places = places;
        this.originals = originals;
        this.partitioner = new RangePartitioner(order);
    }

    @Override
    public int split(int from, int to) {
        int count = Math.clamp((to - from) / ROWS_PER_SAMPLE, SMALL_SAMPLE, LARGE_SAMPLE);
        for (int i = 0; i < count; i++) {
            sample[i] = order.sample(from, to, i, count);
        }
        int widest = 0;
        double widestMean = 0;
        double widestSpread = -1;
        double share = 1.0 / count;
        for (int axis = 0; axis < places.dimensions(); axis++) {
            places.gather(sample, 0, count, axis, values);
            double mean = 0;
            for (int i = 0; i < count; i++) {
                mean += share * values[i];
            }
            double spread = 0;
            for (int i = 0; i < count; i++) {
                spread += share * Math.abs(values[i] - mean);
            }
            if (spread > widestSpread) {
                widest = axis;
                widestMean = mean;
                widestSpread = spread;
            }
        }
        int middle = cut(from, to, widest, widestMean, widestSpread);
        if (middle < to) {
            return middle;
        }
        // The sample saw only copies of one row.
        int other = order.firstDifferent(from, to, places);
        return other < 0
                ? order.splitAlike(from, to, originals)
                : cut(from, to, RowPermutation.differingColumn(places, order.rows[from], other), 0, 0);
    }

    int lastAxis() {
        return lastAxis;
    }

    double lastPivot() {
        return partitioner.lastPivot();
    }

    /** Splits so that each side gets half of the fewest full subtrees that hold the range. */
    private int cut(int from, int to, int axis, double mean, double spread) {
        int size = to - from;
        lastAxis = axis;
        places.gather(order.rows, from, size, axis, partitioner.keys(size));
        long capacity = POINTS;
        while (capacity * (BOXES - 1) < size) {
            capacity *= BOXES - 1;
        }
        long subtrees = Math.ceilDiv(size, capacity);
        long even = size * (subtrees / 2) / subtrees;
        int fewest = (int) Math.max(even - size / 16, size - capacity * (subtrees - subtrees / 2));
        int most = (int) Math.min(even + size / 16, capacity * (subtrees / 2));
        // Evenly spread values reach twice their mean deviation to each side.
        return partitioner.cut(from, to, fewest, most, mean - 2 * spread, mean + 2 * spread);
    }
}
