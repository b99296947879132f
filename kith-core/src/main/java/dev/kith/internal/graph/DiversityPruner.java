package dev.kith.internal.graph;

import java.util.Arrays;

/**
 * Chooses a node's edges from candidates by the HNSW rule: nearest first, and none to a node that an edge already
 * chosen leads closer to. That spreads the edges over all directions. It belongs to one thread.
 */
final class DiversityPruner {
    private final NodeScorer scorer;
    private final GraphLayer layer;
    private final int[] chosen;
    private int[] nodes = new int[256];
    private int[] keys = new int[256];
    private int[] between = new int[256];
    private long[] sorted = new long[256];
    private int count;

    DiversityPruner(NodeScorer scorer, GraphLayer layer) {
        this.scorer = scorer;
        this.layer = layer;
        this.chosen = new int[layer.degree() + 1];
    }

    void add(int candidate) {
        if (count == nodes.length) {
            nodes = Arrays.copyOf(nodes, 2 * count);
            keys = new int[2 * count];
            between = new int[2 * count];
            sorted = new long[2 * count];
        }
        nodes[count++] = candidate;
    }

    /** Gives the node the best of the candidates as its edges. */
    void choose(int node) {
        sort(node);
        prune(node);
    }

    /** Adds the candidates to the node's edges, and prunes only if they do not fit. */
    void extend(int node) {
        for (int i = layer.read(node, chosen, 0) - 1; i >= 0; i--) {
            add(chosen[i]);
        }
        sort(node);
        if (count > layer.room()) {
            prune(node);
        } else {
            layer.write(node, nodes, count);
            count = 0;
        }
    }

    /** Sorts the candidates by their distance from the node, without repeats and without the node. */
    private void sort(int node) {
        scorer.fromNode(node);
        scorer.fetch(nodes, count);
        scorer.measure(nodes, count, keys);
        for (int i = 0; i < count; i++) {
            sorted[i] = (long) keys[i] << Integer.SIZE | nodes[i];
        }
        Arrays.sort(sorted, 0, count);
        int kept = 0;
        for (int i = 0; i < count; i++) {
            if ((int) sorted[i] != node && (i == 0 || sorted[i] != sorted[i - 1])) {
                nodes[kept] = (int) sorted[i];
                keys[kept++] = (int) (sorted[i] >> Integer.SIZE);
            }
        }
        count = kept;
    }

    private void prune(int node) {
        int edges = 0;
        while (count > 0 && edges < layer.room()) {
            chosen[edges++] = nodes[0];
            scorer.fromNode(nodes[0]);
            scorer.measure(nodes, count, between);
            int kept = 0;
            for (int i = 1; i < count; i++) {
                // The first key is the chosen node's from itself, and its copies are no use either.
                int stays = between[i] >= keys[i] && between[i] != between[0] ? 1 : 0;
                nodes[kept] = nodes[i];
                keys[kept] = keys[i];
                kept += stays;
            }
            count = kept;
        }
        layer.write(node, chosen, edges);
        count = 0;
    }
}
