package dev.kith.internal.kernel;

import java.lang.foreign.MemorySegment;

/**
 * Tests a leaf of floats for a point near a query, with twice the lanes of {@link ColumnKernel} and no totals to write.
 * There is no scalar twin: without vectors, every leaf is measured.
 */
public interface LeafKernel {
    static LeafKernel of(MemorySegment floats) {
        return Specializer.copy(VectorLeaves.class, LeafKernel.class, floats.isMapped());
    }

    /**
     * Whether any of {@link ColumnKernel#POINTS} points, stored as that kernel has them, is within a squared distance.
     * Those past the end of a shorter leaf count too.
     */
    boolean reaches(MemorySegment floats, long offset, int stride, float[] query, float limit);
}
