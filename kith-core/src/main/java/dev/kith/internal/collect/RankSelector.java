package dev.kith.internal.collect;

import dev.kith.internal.kernel.DenseKernel;
import java.util.function.LongToIntFunction;

/**
 * Finds the key of a given rank by bisecting on the bits of keys that are not negative. Counting keys by vector is so
 * cheap that a dozen counts beat any sort or selection.
 */
public final class RankSelector {
    /** A factor of 4, in the bits of a float. */
    private static final long LIKELY_SPAN = 2L << 23;

    private RankSelector() {}

    /**
     * The bits of a key that from {@code min} to {@code max} keys are within. Where ties allow none, it is the
     * smallest that at least {@code min} are within.
     */
    public static long smallest(long low, long high, int min, int max, LongToIntFunction within) {
        while (low < high) {
            long middle = (low + high) >>> 1;
            int count = within.applyAsInt(middle);
            if (count < min) {
                low = middle + 1;
            } else if (count > max) {
                high = middle;
            } else {
                return middle;
            }
        }
        return high;
    }

    /**
     * A limit that just {@code rank} of the first {@code count} values are within, or more where they tie. The count is a
     * multiple of 16.
     */
    public static float ofRank(float[] values, int count, int rank) {
        return ofRank(values, count, rank, rank);
    }

    /** The same for up to a quarter more, which takes fewer counts. */
    public static float nearRank(float[] values, int count, int rank) {
        return ofRank(values, count, rank, (int) Math.min(Integer.MAX_VALUE, rank + rank / 4L));
    }

    /** The same for from {@code min} to {@code max} values. */
    public static float ofRank(float[] values, int count, int min, int max) {
        LongToIntFunction within =
                bits -> DenseKernel.INSTANCE.countAtMost(values, count, Float.intBitsToFloat((int) bits));
        long low = Float.floatToRawIntBits(DenseKernel.INSTANCE.least(values, count));
        long largest = Float.floatToRawIntBits(Float.MAX_VALUE);
        // Squared distances seldom span much, so trying a near limit first skips most of the exponents.
        long near = Math.min(largest, low + LIKELY_SPAN);
        boolean isNear = within.applyAsInt(near) >= min;
        return Float.intBitsToFloat((int) smallest(isNear ? low : near, isNear ? near : largest, min, max, within));
    }
}
