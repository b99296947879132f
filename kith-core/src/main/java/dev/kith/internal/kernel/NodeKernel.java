package dev.kith.internal.kernel;

import java.lang.foreign.MemorySegment;

/** The steps of a search on nodes in a {@link NodeLayout}. */
public interface NodeKernel {
    /** The entries of a look-up table, one for each pattern of four signs. */
    int ENTRIES = 16;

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
     * How many bytes of a node a search should fetch ahead, in whole cache lines. The processor's own prefetcher brings the
     * rest in time, unless the kernel is very fast.
     */
    default int fetchedBytes() {
        return 448;
    }

    /**
     * Fills a table for each four coordinates of a point, with their sums under each pattern of signs.
     *
     * @param factor turns coordinates into entries with a {@link #FRACTION}; no sum may pass the {@link #middle}
     */
    void fillTables(float[] point, float factor, byte[] tables);

    /**
     * Sets the keys of a group from the nodes' own codes: {@code base}, plus a share of the node's square, less twice its
     * product with the point.
     */
    void score(MemorySegment nodes, NodeGroup group, float[] point, float base, float squareShare);

    /**
     * Reads one block of edges from each node of a group, and estimates the key of each target: the node's key, plus the
     * edge's offset, less its weight times the dot product of its signs with the point.
     *
     * @param block where the block starts within a node
     * @param step the value of one unit of a table entry
     */
    void estimate(MemorySegment nodes, NodeGroup group, int block, byte[] tables, float step);
}
