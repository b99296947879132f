package dev.kith.internal.graph;

import dev.kith.internal.collect.CandidateBuffer;
import dev.kith.internal.collect.Collector;
import dev.kith.internal.collect.SearchRequest;
import dev.kith.internal.linalg.Grouping;
import dev.kith.internal.lists.InvertedLists;
import dev.kith.internal.lists.ListSearcher;
import java.util.Arrays;
import java.util.stream.Stream;

/**
 * Finds the candidates for nodes' edges in the lists nearest to them. Nodes of one list want much the same lists, so a
 * batch runs at the full speed of the kernel, where inserting each node would wait on memory at every step.
 *
 * <p>Each probed list also gives one arbitrary member. Those make the long edges that join clusters.
 */
final class CandidateSearcher extends ListSearcher {
    static final int ROWS_PER_CHUNK = 512;

    private static final int PROBES = Integer.getInteger("probes", 12);

    private final Grouping members;
    private final int[] nodeOfRow;
    private final int keep;
    private final double[] point;
    private final int[] nodes;
    private final int[][] probed = new int[ROWS_PER_CHUNK][];
    private final Collector[] collectors =
            Stream.generate(Collector::new).limit(ROWS_PER_CHUNK).toArray(Collector[]::new);
    private Listener listener = (_, _, _) -> {};
    private int firstNode;

    interface Listener {
        /** Takes a node's candidates, which are distinct and do not include it. */
        void accept(int node, int[] candidates, int count);
    }

    /** @param members the rows of each list, whose positions are the nodes */
    CandidateSearcher(InvertedLists lists, Grouping members, int[] nodeOfRow, int keep) {
        super(lists, 0);
        this.members = members;
        this.nodeOfRow = nodeOfRow;
        this.keep = keep;
        this.point = new double[lists.rows().dimensions()];
        this.nodes = new int[maxCandidates()];
    }

    int maxCandidates() {
        return keep + PROBES;
    }

    void find(int from, int to, Listener listener) {
        this.listener = listener;
        this.firstNode = from;
        run(
                to - from,
                SearchRequest.nearest(keep),
                query -> lists.rows().read(members.items()[from + query], point),
                query -> collectors[query]);
    }

    @Override
    protected int choose(int query, int member, int[] probes, int at) {
        int count = ranker.nearest(member, PROBES, probes, at);
        probed[query] = Arrays.copyOfRange(probes, at, at + count);
        return count;
    }

    @Override
    protected int keep(SearchRequest request) {
        return keep;
    }

    @Override
    protected void finish(int query) {
        int node = firstNode + query;
        CandidateBuffer found = state(query).candidates();
        int count = 0;
        for (int i = 0; i < Math.min(keep, found.size()); i++) {
            nodes[count] = nodeOfRow[lists.row(found.item(i))];
            count += nodes[count] == node ? 0 : 1;
        }
        for (int list : probed[query]) {
            if (members.size(list) > 0) {
                nodes[count] = members.starts()[list] + Math.floorMod(31 * node + list, members.size(list));
                int known = 0;
                while (nodes[known] != nodes[count]) {
                    known++;
                }
                count += known == count && nodes[count] != node ? 1 : 0;
            }
        }
        listener.accept(node, nodes, count);
    }
}
