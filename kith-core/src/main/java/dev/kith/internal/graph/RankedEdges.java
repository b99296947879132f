package dev.kith.internal.graph;

import dev.kith.internal.engine.BuildContext;
import dev.kith.internal.exec.Workers;
import dev.kith.internal.linalg.Grouping;
import dev.kith.internal.lists.RowNeighbors;
import java.util.Arrays;
import java.util.BitSet;

/**
 * The edges of a {@link QuantizedGraph} while it is built. Each node ranks the candidates from a batched search of
 * k-means lists. It keeps the better half, and takes reversed edges for the rest, the best ranked first, so that
 * nearly every node can be reached from its nearest neighbours (as in CAGRA; Ootomo et al., 2024).
 *
 * <p>Nodes are numbered list by list, so that neighbours share pages.
 */
record RankedEdges(GraphLayer forward, GraphLayer reverse) {
    private static final int MIN_CANDIDATES = 64;

    /** In a smaller graph, too many nodes serve as calibration queries to be left out of the pruning. */
    private static final int MIN_SIZE_TO_HOLD_OUT = 8000;

    /** A smaller graph is linked before the JIT is done. */
    private static final int MIN_SIZE_TO_DRILL = 3 * NodeDrill.ROUNDS;

    static RankedEdges build(RowNeighbors lists, NodePoints points, int degree, BuildContext context) {
        Grouping members = lists.assignment().lists();
        int[] order = members.items();
        int[] nodeOfRow = Grouping.inverse(order);
        int keep = Math.max(MIN_CANDIDATES, 2 * degree);
        BitSet heldOut = new BitSet(order.length);
        if (order.length >= MIN_SIZE_TO_HOLD_OUT) {
            Arrays.stream(context.calibrationRows(order.length)).forEach(row -> heldOut.set(nodeOfRow[row]));
        }
        GraphLayer forward = GraphLayer.empty(order.length, degree);
        lists.find(order, keep, EdgeCandidates.PROBES, () -> {
            EdgeCandidates candidates = new EdgeCandidates(members, nodeOfRow, keep);
            EdgeSelector selector = new EdgeSelector(points, candidates.nodes.length, heldOut);
            int[] targets = new int[degree];
            NodeDrill drill = new NodeDrill(points.dimensions());
            return (row, found, probed, from, to) -> {
                int node = nodeOfRow[row];
                if (node < NodeDrill.ROUNDS && order.length >= MIN_SIZE_TO_DRILL) {
                    drill.run();
                }
                int count = candidates.gather(node, found, probed, from, to);
                forward.write(node, targets, selector.select(node, candidates.nodes, count, targets));
            };
        });
        return new RankedEdges(forward, reverse(forward, context.workers()));
    }

    /** Writes a node's targets, and returns their number. */
    int targets(int node, int[] targets) {
        int kept = Math.ceilDiv(forward.degree(), 2);
        int count = append(forward, node, 0, kept, targets, 0);
        count = append(reverse, node, 0, reverse.degree(), targets, count);
        return append(forward, node, kept, forward.degree(), targets, count);
    }

    private int append(GraphLayer edges, int node, int from, int to, int[] targets, int count) {
        for (int slot = from; slot < to && count < forward.degree(); slot++) {
            int target = edges.get(node, slot);
            int known = 0;
            while (known < count && targets[known] != target) {
                known++;
            }
            if (target >= 0 && known == count) {
                targets[count++] = target;
            }
        }
        return count;
    }

    /** Each thread reads all edges and files those into its own range of nodes, so their order is fixed. */
    private static GraphLayer reverse(GraphLayer forward, Workers workers) {
        int size = forward.size();
        int degree = forward.degree();
        GraphLayer reverse = GraphLayer.empty(size, degree);
        short[] counts = new short[size];
        workers.silent().run("linking", size, workers.evenChunk(size, size), () -> (from, to) -> {
            // A pass takes a range of ranks that is twice as long as the last, which keeps the passes few.
            for (int first = 0, end = 1; first < degree; first = end, end = Math.min(degree, 2 * end)) {
                for (int node = 0; node < size; node++) {
                    for (int rank = first; rank < end; rank++) {
                        int target = forward.get(node, rank);
                        if (target >= from && target < to && counts[target] < degree) {
                            reverse.set(target, counts[target]++, node);
                        }
                    }
                }
            }
        });
        return reverse;
    }
}
