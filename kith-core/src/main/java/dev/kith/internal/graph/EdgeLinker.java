package dev.kith.internal.graph;

import dev.kith.internal.exec.Workers;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * Makes the edges of a layer. Threads never write what another reads, so there are no locks, and the graph is the same
 * on any number of them (as in Manohar et al., "ParlayANN", 2024).
 */
final class EdgeLinker {
    private static final int INSERTION_WIDTH = 64;
    private static final int NODES_PER_CHUNK = 16;
    private static final int EDGES_PER_CHUNK = 1024;

    /** Nodes that are inserted together cannot see each other, so a batch is a small share of those before it. */
    private static final int BATCH_DIVISOR = 8;

    private static final int MAX_BATCH = 4096;

    /** Bounds the memory of reversing edges. */
    private static final int MAX_SLOTS_AT_ONCE = 1 << 23;

    private final NodeOrder nodes;
    private final GraphLayer layer;
    private final Workers workers;

    EdgeLinker(NodeOrder nodes, GraphLayer layer, Workers workers) {
        this.nodes = nodes;
        this.layer = layer;
        this.workers = workers;
    }

    /**
     * Inserts the nodes in batches: each walks the graph so far for its candidates. Early nodes get the long edges that
     * make a layer navigable.
     *
     * @param above the finished layers, from the top down
     */
    void insertAll(List<GraphLayer> above) {
        List<GraphLayer> all = new ArrayList<>(above);
        all.add(layer);
        for (int first = 1, end; first < layer.size(); first = end) {
            workers.listener().report("linking", first, layer.size());
            end = Math.min(layer.size(), first + Math.clamp(first / BATCH_DIVISOR, 1, MAX_BATCH));
            // The layers above lead only to nodes that are in this one already.
            insert(first, end, above.isEmpty() || first < above.getLast().size() ? List.of(layer) : all);
            reverse(first, end);
        }
        workers.listener().report("linking", layer.size(), layer.size());
    }

    private void insert(int first, int end, List<GraphLayer> layers) {
        workers.silent().run("linking", end - first, NODES_PER_CHUNK, () -> {
            NodeScorer scorer = nodes.scorer();
            BeamSearch walk = new BeamSearch(scorer, layer.size(), layer.degree());
            DiversityPruner pruner = new DiversityPruner(scorer, layer);
            return (from, to) -> {
                for (int node = first + from; node < first + to; node++) {
                    scorer.fromNode(node);
                    walk.run(layers, Math.max(INSERTION_WIDTH, 2 * layer.degree()), _ -> false);
                    for (int rank = 0; rank < walk.size(); rank++) {
                        pruner.add(walk.beamNode(rank));
                    }
                    pruner.choose(node);
                }
            };
        });
    }

    /** Offers each edge out of a range of nodes to its target, the other way round. */
    private void reverse(int first, int end) {
        int slab = Math.max(1, MAX_SLOTS_AT_ONCE / layer.degree());
        for (int start = first; start < end; start += slab) {
            long[] edges = byTarget(start, Math.min(end, start + slab));
            workers.silent().run("linking", edges.length, EDGES_PER_CHUNK, () -> {
                DiversityPruner pruner = new DiversityPruner(nodes.scorer(), layer);
                return (from, to) -> extend(edges, from, to, pruner);
            });
        }
    }

    private long[] byTarget(int first, int end) {
        int[] targets = new int[layer.degree() + 1];
        int count = 0;
        for (int node = first; node < end; node++) {
            count += layer.read(node, targets, 0);
        }
        long[] edges = new long[count];
        for (int node = first; node < end; node++) {
            for (int i = layer.read(node, targets, 0) - 1; i >= 0; i--) {
                edges[--count] = (long) targets[i] << Integer.SIZE | node;
            }
        }
        Arrays.sort(edges);
        return edges;
    }

    /** Handles the targets whose first edge lies in the range. */
    private static void extend(long[] edges, int from, int to, DiversityPruner pruner) {
        int i = from;
        while (i > 0 && i < to && target(edges[i]) == target(edges[i - 1])) {
            i++;
        }
        while (i < to) {
            int target = target(edges[i]);
            for (; i < edges.length && target(edges[i]) == target; i++) {
                pruner.add((int) edges[i]);
            }
            pruner.extend(target);
        }
    }

    private static int target(long edge) {
        return (int) (edge >> Integer.SIZE);
    }
}
