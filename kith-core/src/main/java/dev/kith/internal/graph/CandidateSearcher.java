package dev.kith.internal.graph;

import dev.kith.internal.collect.CandidateBuffer;
import dev.kith.internal.collect.Collector;
import dev.kith.internal.collect.SearchRequest;
import dev.kith.internal.lists.InvertedLists;
import dev.kith.internal.lists.ListSearcher;
import java.util.stream.Stream;

/**
 * Finds the candidates for rows' edges in the lists nearest to them. Rows of one list want much the same lists, so a
 * batch runs at the full speed of the tile, where inserting each row would wait on memory at every step.
 */
final class CandidateSearcher extends ListSearcher {
    static final int ROWS_PER_CHUNK = 512;

    private static final int PROBES = 12;

    private final int keep;
    private final double[] point;
    private final Collector[] collectors =
            Stream.generate(Collector::new).limit(ROWS_PER_CHUNK).toArray(Collector[]::new);
    private Found found = (_, _) -> {};

    /** Hears a query's candidates, as positions in the lists under squared distances. */
    interface Found {
        void accept(int query, CandidateBuffer candidates);
    }

    CandidateSearcher(InvertedLists lists, int keep) {
        super(lists, 0);
        this.keep = keep;
        this.point = new double[lists.rows().dimensions()];
    }

    /** Searches for a range of the listed rows. */
    void find(int[] rows, int from, int to, Found found) {
        this.found = found;
        run(
                to - from,
                SearchRequest.nearest(keep),
                query -> lists.rows().read(rows[from + query], point),
                query -> collectors[query]);
    }

    @Override
    protected int choose(int query, int member, int[] probes, int at) {
        return ranker.nearest(member, PROBES, probes, at);
    }

    @Override
    protected int keep(SearchRequest request) {
        return keep;
    }

    @Override
    protected void finish(int query) {
        found.accept(query, state(query).candidates());
    }
}
