package dev.kith.internal.graph;

import dev.kith.internal.collect.CandidateBuffer;
import dev.kith.internal.linalg.Grouping;

/**
 * Gathers the candidates for a node's edges from what {@link RowNeighbors} found. Each probed list also gives one
 * arbitrary member. Those make the long edges that join clusters. Not thread-safe.
 */
final class EdgeCandidates {
    static final int PROBES = 14;

    final int[] nodes;

    private final Grouping members;
    private final int[] nodeOfRow;
    private final int keep;

    /** @param members the rows of each list, whose positions are the nodes */
    EdgeCandidates(Grouping members, int[] nodeOfRow, int keep) {
        this.members = members;
        this.nodeOfRow = nodeOfRow;
        this.keep = keep;
        this.nodes = new int[keep + PROBES];
    }

    /** Fills {@link #nodes} with distinct nodes other than this one, and returns their number. */
    int gather(int node, CandidateBuffer found, int[] probed, int from, int to) {
        found.cutExactly();
        int count = 0;
        for (int i = 0; i < Math.min(keep, found.size()); i++) {
            nodes[count] = nodeOfRow[found.item(i)];
            count += nodes[count] == node ? 0 : 1;
        }
        for (int probe = from; probe < Math.min(to, from + PROBES); probe++) {
            int list = probed[probe];
            if (members.size(list) > 0) {
                nodes[count] = members.starts()[list] + Math.floorMod(31 * node + list, members.size(list));
                int known = 0;
                while (nodes[known] != nodes[count]) {
                    known++;
                }
                count += known == count && nodes[count] != node ? 1 : 0;
            }
        }
        return count;
    }
}
