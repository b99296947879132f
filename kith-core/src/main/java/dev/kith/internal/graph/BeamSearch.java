package dev.kith.internal.graph;

import dev.kith.internal.store.Prefetcher;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntPredicate;

/**
 * One thread's beam search. The beam is sorted, and an entry is a key, a node, and a last bit that is set once the
 * node's neighbours have been measured.
 */
final class BeamSearch {
    /** Expanding two nodes a step doubles the cache misses that overlap, and wastes few. */
    private static final int EXPANDED_PER_STEP = 2;

    /** The beam in upper layers. With just one, a walk can end in the wrong cluster. */
    private static final int UPPER_WIDTH = 4;

    private final NodeScorer scorer;
    private final long[] seen;
    private final int[] fresh;
    private final int[] freshKeys;
    private final int[] ranks = new int[EXPANDED_PER_STEP];
    private final int[] upcoming = new int[EXPANDED_PER_STEP];
    private final Prefetcher prefetcher = new Prefetcher();
    private long[] beam = new long[0];
    private int size;
    private int firstOpen;

    // Every node that was measured, which is also what must be cleared from the bits of "seen".
    private int[] nodes = new int[1024];
    private int[] keys = new int[1024];
    private int measured;

    BeamSearch(NodeScorer scorer, int nodeCount, int degree) {
        this.scorer = scorer;
        this.seen = new long[Math.ceilDiv(nodeCount, Long.SIZE)];
        this.fresh = new int[EXPANDED_PER_STEP * degree + 1];
        this.freshKeys = new int[fresh.length];
    }

    /**
     * Walks from node 0 down the layers, toward what the scorer measures from.
     *
     * @param layers from the top down
     * @param barred tells the nodes whose edges are not to be followed
     */
    void run(List<GraphLayer> layers, int width, IntPredicate barred) {
        for (int i = 0; i < measured; i++) {
            seen[nodes[i] >>> 6] = 0;
        }
        if (beam.length <= Math.max(width, UPPER_WIDTH)) {
            beam = new long[Math.max(width, UPPER_WIDTH) + 1];
        }
        measured = 0;
        fresh[0] = 0;
        measure(keepUnseen(1));
        for (int level = 0; level < layers.size(); level++) {
            int levelWidth = level == layers.size() - 1 ? width : UPPER_WIDTH;
            size = 0;
            firstOpen = 0;
            admit(0, levelWidth);
            search(layers.get(level), levelWidth, barred);
        }
    }

    private void search(GraphLayer layer, int width, IntPredicate barred) {
        while (firstOpen < size) {
            int open = listOpen(layer);
            int count = 0;
            for (int i = 0; i < open; i++) {
                int node = (int) beam[ranks[i]]++ >>> 1;
                count = node != 0 && barred.test(node) ? count : layer.read(node, fresh, count);
            }
            int unseen = keepUnseen(count);
            // These are likely to be expanded next, and the wait for their edges hides in the wait for the fresh nodes.
            listOpen(layer);
            int before = measured;
            measure(unseen);
            admit(before, width);
        }
    }

    /** Lists the ranks of the first nodes that are yet to be expanded, and starts to fetch their edges. */
    private int listOpen(GraphLayer layer) {
        int open = 0;
        int rank = firstOpen;
        for (; rank < size && open < EXPANDED_PER_STEP; rank++) {
            ranks[open] = rank;
            upcoming[open] = (int) beam[rank] >>> 1;
            open += (int) ~beam[rank] & 1;
        }
        firstOpen = open == 0 ? size : ranks[0];
        prefetcher.fetch(layer.slots(), (long) layer.degree() * Integer.BYTES, upcoming, open);
        return open;
    }

    private int keepUnseen(int count) {
        int unseen = 0;
        for (int i = 0; i < count; i++) {
            int node = fresh[i];
            long word = seen[node >>> 6];
            seen[node >>> 6] = word | 1L << node;
            fresh[unseen] = node;
            unseen += (int) (~word >>> node) & 1;
        }
        return unseen;
    }

    private void measure(int unseen) {
        scorer.fetch(fresh, unseen);
        scorer.measure(fresh, unseen, freshKeys);
        if (measured + unseen > nodes.length) {
            nodes = Arrays.copyOf(nodes, 2 * (measured + unseen));
            keys = Arrays.copyOf(keys, nodes.length);
        }
        System.arraycopy(fresh, 0, nodes, measured, unseen);
        System.arraycopy(freshKeys, 0, keys, measured, unseen);
        measured += unseen;
    }

    /** Offers the beam the nodes that were measured from {@code from} on. */
    private void admit(int from, int width) {
        for (int i = from; i < measured; i++) {
            long entry = (long) keys[i] << Integer.SIZE | (long) nodes[i] << 1;
            if (size == width && entry >= beam[size - 1]) {
                continue;
            }
            int place = 0;
            for (int span = size; span > 0; span >>>= 1) {
                int half = (span + 1) >>> 1;
                place += beam[place + half - 1] < entry ? half : 0;
            }
            System.arraycopy(beam, place, beam, place + 1, size - place);
            beam[place] = entry;
            size = Math.min(width, size + 1);
            firstOpen = Math.min(firstOpen, place);
        }
    }

    /** How many nodes the beam holds. */
    int size() {
        return size;
    }

    int beamNode(int rank) {
        return (int) beam[rank] >>> 1;
    }

    int beamKey(int rank) {
        return (int) (beam[rank] >> Integer.SIZE);
    }

    /** How many nodes were measured. */
    int measured() {
        return measured;
    }

    int node(int index) {
        return nodes[index];
    }

    int key(int index) {
        return keys[index];
    }
}
