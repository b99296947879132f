package dev.kith.internal.kernel;

import java.lang.foreign.MemorySegment;

/** Tests a weighted mean gap against a limit, for a block of rows that is stored as columns of floats. */
public interface GowerKernel {
    static GowerKernel of(MemorySegment columns) {
        return Simd.ENABLED
                ? Specializer.copy(VectorGower.class, GowerKernel.class, columns.isMapped())
                : new ScalarGower();
    }

    /**
     * Adds {@code weight * (min(gap, cap) - limit)} to the sum of each row that is not NaN in one column. Over all
     * columns, the sum is negative where the mean gap is below the limit, so no row needs a division.
     *
     * @param sums one for each row; a multiple of 64
     */
    void add(MemorySegment columns, long offset, float query, float cap, float weight, float limit, float[] sums);

    /** Adds just the weighted gaps, for a column of numbers of which none is missing. That takes half the time. */
    void addGaps(MemorySegment columns, long offset, float query, float weight, float[] sums);

    /** Sets a bit for each sum that is below a threshold, and clears the other bits and all sums. */
    void markBelow(float[] sums, float threshold, long[] marks);
}
