package dev.kith.internal.kernel;

import java.lang.foreign.MemorySegment;

/** The steps of a search on nodes in a {@link NodeLayout}. */
public interface NodeKernel {
    /** The entries of a look-up table, one for each pattern of four signs. */
    int ENTRIES = 16;

    /** The length of {@link #estimate}'s scratch array. */
    int SUMS = 32;

    /** The keys of {@link #min} come in multiples of this. */
    int KEY_STEP = 16;

    /** The bits of a table entry's fraction, while it is summed in a short. */
    int FRACTION = 8;

    static NodeKernel of(int dimensions, MemorySegment nodes) {
        return Simd.ENABLED
                ? Specializer.copy(VectorNodes.class, NodeKernel.class, dimensions, nodes.isMapped())
                : new ScalarNodes(dimensions);
    }

    /** Entries run from 0 to twice this, so that four of them fit a byte, and all of an edge's 16 bits. */
    static int middle(int dimensions) {
        return Math.min(31, 2 * 0xFFFF / dimensions);
    }

    /**
     * Fills a table for each four coordinates of a point, with their sums under each pattern of signs.
     *
     * @param factor turns coordinates into entries with a {@link #FRACTION}; no sum may pass the {@link #middle}
     */
    void fillTables(float[] point, float factor, byte[] tables);

    /** The dot product of a point with the own code at an offset, unscaled. {@code stripes} is scratch space. */
    float dot(MemorySegment nodes, long offset, float[] point, float[] stripes);

    /**
     * Estimates the key of each target of a block of edges: {@code key}, plus the edge's offset, less its weight times
     * the dot product of its signs with the point.
     *
     * @param step the value of one unit of a table entry
     * @param sums scratch space
     * @return the mask of the edges whose estimate is below the limit
     */
    int estimate(
            MemorySegment nodes,
            long block,
            byte[] tables,
            float step,
            float key,
            float limit,
            int[] sums,
            float[] estimates);

    /** The edge with about the least of a block's estimates. Their last five bits are not compared. */
    int argMin(float[] estimates);

    /** The least of the keys up to {@code count}, rounded up to a multiple of {@link #KEY_STEP}. */
    int min(int[] keys, int count);
}
