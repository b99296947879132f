package dev.kith.internal.graph;

import dev.kith.internal.kernel.NodeKernel;
import dev.kith.internal.kernel.NodeLayout;

/**
 * The nodes that a search may expand next, under their estimates. The newest lie in an unsorted array, where adding is
 * one store and a vector minimum finds the best. Only a long search overflows that into a heap. Not thread-safe.
 */
final class Frontier {
    private static final int CAPACITY = 512;

    /** A tag is an estimate's sortable bits, with the node's place in the array in the lowest. */
    private static final int PLACE_MASK = 2 * CAPACITY - 1;

    private static final int EMPTY = Integer.MAX_VALUE;
    private static final int MIN_GROWTH = 64;

    private final NodeKernel kernel;
    private final int[] tags = new int[CAPACITY + NodeLayout.BLOCK_EDGES + NodeKernel.KEY_STEP];
    private final int[] nodes = new int[tags.length];
    private final LongHeap overflow = new LongHeap();
    private int size;
    private int nextCompaction;

    Frontier(NodeKernel kernel) {
        this.kernel = kernel;
    }

    /** The bits of a float as an int that sorts as it does. It is its own inverse. */
    static int sortable(int bits) {
        return bits ^ (bits >> 31 >>> 1);
    }

    void clear() {
        size = 0;
        nextCompaction = MIN_GROWTH;
        overflow.clear();
    }

    /**
     * Adds a node if {@code isWanted} is 1, without a branch. Up to a block of edges may follow a {@link #makeRoom}.
     */
    void add(float estimate, int node, int isWanted) {
        tags[size] = (sortable(Float.floatToRawIntBits(estimate)) & ~PLACE_MASK) | size;
        nodes[size] = node;
        size += isWanted;
    }

    /** Now and then, drops the nodes that are taken or beyond the limit. */
    void makeRoom(float limit) {
        if (size >= nextCompaction) {
            compact(sortable(Float.floatToRawIntBits(limit)));
        }
    }

    /** Ends a run of {@link #add}s, before {@link #poll}. */
    void seal() {
        for (int i = 0; i < NodeKernel.KEY_STEP; i++) {
            tags[size + i] = EMPTY;
        }
    }

    /** Takes out the best node, or gives -1 if none is below the limit. */
    int poll(float limit) {
        int bound = sortable(Float.floatToRawIntBits(limit));
        int tag = kernel.min(tags, size);
        if (!overflow.isEmpty() && (int) (overflow.peek() >> Integer.SIZE) < Math.min(tag, bound)) {
            return (int) overflow.poll();
        }
        if (tag >= bound) {
            return -1;
        }
        tags[tag & PLACE_MASK] = EMPTY;
        return nodes[tag & PLACE_MASK];
    }

    private void compact(int bound) {
        int kept = 0;
        for (int i = 0; i < size; i++) {
            int tag = tags[i];
            tags[kept] = (tag & ~PLACE_MASK) | kept;
            nodes[kept] = nodes[i];
            kept += (int) (((long) tag - bound) >>> 63);
        }
        size = kept;
        if (size + MIN_GROWTH > CAPACITY) {
            for (int i = 0; i < size; i++) {
                overflow.add((long) tags[i] << Integer.SIZE | nodes[i]);
            }
            size = 0;
        }
        nextCompaction = size + MIN_GROWTH;
    }
}
