package dev.kith.internal.tree;

import dev.kith.internal.kernel.SelectKernel;
import java.util.Arrays;

/**
 * Cuts a range of the {@link RowPermutation} in two by a key for each row. It finds the pivot by
 * counting, which vectors make far cheaper than moving rows about, and then moves each row once. Not thread-safe.
 */
final class RangePartitioner {
    private static final int INTERPOLATIONS = 5;
    private static final int SAMPLE = 31;

    private final int[] rows;
    private double[] keys = new double[0];
    private int[] spare = new int[0];
    private double lastPivot;

    RangePartitioner(RowPermutation order) {
        this.rows = order.rows;
    }

    /** The array for the keys of a range, the first of them at 0. */
    double[] keys(int size) {
        if (keys.length < size) {
            keys = new double[size];
            spare = new int[size];
        }
        return keys;
    }

    /**
     * Moves the rows with the smallest keys to the front: from {@code fewest} to {@code most} of them if ties allow.
     * Equal keys stay together, and both sides keep their order.
     *
     * @param low a guess at the least key
     * @param high a guess at the greatest
     * @return where the others start, or {@code to} if all keys are equal
     */
    int cut(int from, int to, int fewest, int most, double low, double high) {
        int size = to - from;
        int target = (fewest + most) >>> 1;
        int withinLow = 0;
        int withinHigh = size;
        double best = high;
        int leastMiss = size / 4;
        boolean found = false;
        for (int step = 0; step < INTERPOLATIONS && leastMiss > 0; step++) {
            double share = (double) (target - withinLow) / (withinHigh - withinLow);
            double pivot = low * (1 - share) + high * share;
            int within = within(pivot, size);
            int miss = Math.max(fewest - within, within - most);
            if (miss < leastMiss && within > 0 && within < size) {
                best = pivot;
                leastMiss = miss;
                found = true;
            }
            if (within < target) {
                low = pivot;
                withinLow = within;
            } else {
                high = pivot;
                withinHigh = within;
            }
        }
        return partition(from, to, found ? best : sampledPivot(size, target));
    }

    /** The largest key that the last cut would have moved to the front. */
    double lastPivot() {
        return lastPivot;
    }

    /** 1 if the key is above a pivot that is not -0, and otherwise 0. */
    static int side(double key, double pivot) {
        return (int) (Double.doubleToRawLongBits(pivot - key) >>> 63);
    }

    /** For skewed or tied keys: the key of the target's rank, or the value just below it if that divides better. */
    private double sampledPivot(int size, int target) {
        double pivot = keyOfRank(size, target);
        int below = within(Math.nextDown(pivot), size);
        int above = size - within(pivot, size);
        return Math.min(below, size - below) > Math.min(above, size - above) ? Math.nextDown(pivot) : pivot;
    }

    /** Estimated from a sample. */
    private double keyOfRank(int size, int target) {
        double[] sample = new double[Math.min(size, SAMPLE)];
        Arrays.setAll(sample, i -> keys[(int) ((long) i * size / sample.length)]);
        Arrays.sort(sample);
        return sample[(int) ((long) target * sample.length / size)];
    }

    private int within(double pivot, int size) {
        return SelectKernel.INSTANCE.countAtMost(keys, size, pivot);
    }

    private int partition(int from, int to, double pivot) {
        int size = to - from;
        int right = 0;
        // Adding 0 turns a pivot of -0 into 0.
        double limit = pivot + 0.0;
        lastPivot = limit;
        System.arraycopy(rows, from, spare, 0, size);
        for (int i = 0; i < size; i++) {
            // Both writes and a sign bit stand in for a branch that could not be predicted.
            int row = spare[i];
            rows[from + i - right] = row;
            spare[right] = row;
            right += side(keys[i], limit);
        }
        System.arraycopy(spare, 0, rows, to - right, right);
        return to - right;
    }
}
