package dev.kith.internal.kernel;

import static dev.kith.internal.kernel.NodeLayout.BLOCK_EDGES;

/**
 * A few nodes that a {@link NodeKernel} takes in one call, with what it finds out about them. The work on one node is a
 * chain of short waits, which the processor overlaps with those of the next.
 */
public final class NodeGroup {
    /** An even number, since edges are compared two blocks at a time. */
    public static final int CAPACITY = 8;

    /** Where each node starts. */
    public final long[] offsets = new long[CAPACITY];

    public final float[] keys = new float[CAPACITY];

    /** For each node, a block of edges: their targets, and the estimated keys of those. */
    public final int[] targets = new int[CAPACITY * BLOCK_EDGES];

    public final float[] estimates = new float[targets.length];

    // The kernel's scratch space.
    final int[] sums = new int[targets.length];
    final float[] stripes = new float[CAPACITY * DenseKernel.STRIPES];

    /** At least 1 when a kernel is called. */
    public int size;

    /** A member's key from its stripes, given the scale and the square of its header in one long. */
    float key(int member, long header, float base, float squareShare) {
        float product = Float.intBitsToFloat((int) header) * DenseKernel.sum(stripes, member * DenseKernel.STRIPES);
        return base + (squareShare * Float.intBitsToFloat((int) (header >>> Integer.SIZE)) - 2 * product);
    }
}
