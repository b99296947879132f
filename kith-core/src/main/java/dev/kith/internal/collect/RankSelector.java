package dev.kith.internal.collect;

import dev.kith.internal.kernel.DenseKernel;
import java.util.function.LongToIntFunction;

/**
 * Finds the key of a given rank by bisecting on the bits of keys that are not negative. Counting keys by vector is so
 * cheap that a dozen counts beat any sort or selection.
 */
public final class RankSelector {
    private RankSelector() {}

    /**
     * The bits of a key that from {@code fewest} to {@code most} keys are within. Where ties allow none, it is the
     * smallest that at least {@code fewest} are within.
     */
    public static long smallest(long low, long high, int fewest, int most, LongToIntFunction within) {
        while (low < high) {
            long middle = (low + high) >>> 1;
            int count = within.applyAsInt(middle);
            if (count < fewest) {
                low = middle + 1;
            } else if (count > most) {
                high = middle;
            } else {
                return middle;
            }
        }
        return high;
    }

    /** A limit that just {@code rank} of the first {@code count} values are within, or more where they tie. */
    public static float ofRank(float[] values, int count, int rank) {
        long low = Float.floatToRawIntBits(DenseKernel.INSTANCE.least(values, count));
        long high = Float.floatToRawIntBits(Float.MAX_VALUE);
        return Float.intBitsToFloat((int) smallest(
                low,
                high,
                rank,
                rank,
                bits -> DenseKernel.INSTANCE.countAtMost(values, count, Float.intBitsToFloat((int) bits))));
    }
}
