package dev.kith.internal.graph;

import dev.kith.internal.collect.RankSelector;
import dev.kith.internal.kernel.DenseKernel;
import dev.kith.internal.kernel.FrontierKernel;
import dev.kith.internal.kernel.NodeGroup;
import dev.kith.internal.kernel.NodeLayout;
import java.util.Arrays;

/**
 * The nodes that a search may expand next, under their estimates. A node may be added many times, and is polled once.
 * The newest lie in an unsorted array, where adding is one store and a vector minimum finds the best. Only a long search
 * overflows that into a heap. Not thread-safe.
 */
final class Frontier {
    private static final FrontierKernel KERNEL = FrontierKernel.INSTANCE;
    private static final int CAPACITY = 512;

    /** A tag is an estimate's sortable bits, with the node's place in the array in the lowest. */
    private static final int PLACE_MASK = 2 * CAPACITY - 1;

    private static final int EMPTY = Integer.MAX_VALUE;
    private static final int MIN_GROWTH = 64;

    /** Those from {@link #size} on are empty. */
    private final int[] tags = new int[CAPACITY + NodeGroup.CAPACITY * NodeLayout.BLOCK_EDGES + FrontierKernel.STRIPES];

    private final int[] nodes = new int[tags.length];
    private final int[] minima = new int[FrontierKernel.STRIPES];
    private final LongHeap overflow = new LongHeap();
    private final long[] visited;

    /** The nodes that were polled, which are the bits to clear from {@link #visited}. */
    private int[] path = new int[256];

    /** By the low bits of a node, its place in the array while repeats are merged. */
    private final short[] places = new short[4 * CAPACITY];

    private final float[] keys = new float[tags.length];

    private int polled;
    private int size;
    private int nextCompaction;

    Frontier(int nodeCount) {
        visited = new long[Math.ceilDiv(nodeCount, Long.SIZE)];
        Arrays.fill(tags, EMPTY);
    }

    /** The bits of a float as an int that sorts as it does. It is its own inverse. */
    static int sortable(int bits) {
        return bits ^ (bits >> 31 >>> 1);
    }

    void clear() {
        for (int i = 0; i < polled; i++) {
            visited[path[i] >>> 6] = 0;
        }
        polled = 0;
        truncate(0);
        nextCompaction = MIN_GROWTH;
        overflow.clear();
    }

    /** Adds a node whose key is known. */
    void add(float key, int node, float limit) {
        makeRoom(limit);
        size = append(key, node, size);
        tags[size] = EMPTY;
    }

    /** Adds the targets of a group whose estimates are below the limit. */
    void addTargets(NodeGroup group, float limit) {
        makeRoom(limit);
        int[] targets = group.targets;
        float[] estimates = group.estimates;
        int edges = group.size * NodeLayout.BLOCK_EDGES;
        int end = size;
        int first = 0;
        do {
            long mask = KERNEL.below(estimates, first, limit) & (-1L >>> Math.max(0, first + Long.SIZE - edges));
            for (; mask != 0; mask &= mask - 1) {
                int edge = first + Long.numberOfTrailingZeros(mask);
                end = append(estimates[edge], targets[edge], end);
            }
            first += Long.SIZE;
        } while (first < edges);
        tags[end] = EMPTY;
        size = end;
    }

    /** Writes a node at the end, and returns the new end, which leaves out a node that was polled before. */
    private int append(float estimate, int node, int end) {
        tags[end] = (sortable(Float.floatToRawIntBits(estimate)) & ~PLACE_MASK) | end;
        nodes[end] = node;
        return end + isUnvisited(node);
    }

    private void makeRoom(float limit) {
        if (size >= nextCompaction) {
            compact(limit);
        }
    }

    /**
     * Takes out {@code wanted} nodes below the limit, or all that there are, and returns their number. Each is the best of
     * its stripe of the array, so that one pass over that finds them all.
     */
    int poll(float limit, int[] best, int wanted) {
        if (polled + wanted > path.length) {
            path = Arrays.copyOf(path, 2 * path.length);
        }

        int bound = sortable(Float.floatToRawIntBits(limit));
        int count = 0;
        for (int floor = Integer.MIN_VALUE; count < wanted; ) {
            boolean isFresh = floor == Integer.MIN_VALUE;
            if (isFresh) {
                KERNEL.stripeMinima(tags, (size + FrontierKernel.STRIPES) & -FrontierKernel.STRIPES, minima);
            }
            int tag = KERNEL.leastAbove(minima, floor);
            int node;
            if (!overflow.isEmpty() && (int) (overflow.peek() >> Integer.SIZE) < Math.min(tag, bound)) {
                node = (int) overflow.poll();
            } else if (tag < bound) {
                floor = tag;
                tags[tag & PLACE_MASK] = EMPTY;
                node = nodes[tag & PLACE_MASK];
            } else if (isFresh) {
                break;
            } else {
                floor = Integer.MIN_VALUE;
                continue;
            }
            best[count] = node;
            path[polled + count] = node;
            count += isUnvisited(node);
            visited[node >>> 6] |= 1L << node;
        }
        polled += count;
        return count;
    }

    /** How many entries the array has, with repeats and those that are taken. */
    int size() {
        return size;
    }

    /** An estimate that {@code rank} of the nodes in the array are within, or a few more; infinity if it has too few. */
    float estimateOfRank(int rank) {
        mergeRepeats();
        if (size < rank) {
            return Float.POSITIVE_INFINITY;
        }
        int low = EMPTY;
        int high = Integer.MIN_VALUE;
        for (int i = 0; i < size; i++) {
            low = Math.min(low, tags[i]);
            high = Math.max(high, tags[i]);
            keys[i] = estimate(tags[i]);
        }
        // The selector takes no negative bounds.
        long lowest = low;
        long above = RankSelector.smallest(
                0,
                high - lowest,
                rank,
                rank + rank / 8,
                middle -> DenseKernel.INSTANCE.countAtMost(keys, size, estimate((int) (lowest + middle))));
        return estimate((int) (lowest + above));
    }

    private static float estimate(int tag) {
        return Float.intBitsToFloat(sortable(tag));
    }

    /** Keeps each node under its least estimate, and drops those that were polled. */
    private void mergeRepeats() {
        int kept = 0;
        for (int i = 0; i < size; i++) {
            int node = nodes[i];
            int tag = tags[i] & ~PLACE_MASK;
            int slot = node & (places.length - 1);
            int place = places[slot];
            if (place < kept && nodes[place] == node) {
                tags[place] = Math.min(tags[place], tag | place);
            } else {
                places[slot] = (short) kept;
                tags[kept] = tag | kept;
                nodes[kept] = node;
                kept += isUnvisited(node);
            }
        }
        truncate(kept);
    }

    /** How many nodes have been polled. */
    int polled() {
        return polled;
    }

    /** 1 or 0, so that callers need no branch. */
    private int isUnvisited(int node) {
        return (int) (~visited[node >>> 6] >>> node) & 1;
    }

    private void truncate(int kept) {
        Arrays.fill(tags, kept, size, EMPTY);
        size = kept;
    }

    /** Drops the nodes that are taken or beyond the limit, and returns the new size. */
    int compact(float limit) {
        int bound = sortable(Float.floatToRawIntBits(limit));
        int kept = 0;
        for (int i = 0; i < size; i++) {
            int tag = tags[i];
            tags[kept] = (tag & ~PLACE_MASK) | kept;
            nodes[kept] = nodes[i];
            kept += (int) (((long) tag - bound) >>> 63);
        }
        truncate(kept);
        if (size + MIN_GROWTH > CAPACITY) {
            for (int i = 0; i < size; i++) {
                overflow.add((long) tags[i] << Integer.SIZE | nodes[i]);
            }
            truncate(0);
        }
        nextCompaction = size + MIN_GROWTH;
        return size;
    }
}
