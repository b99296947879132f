package dev.kith.internal.flat;

import dev.kith.internal.collect.SearchRequest;
import dev.kith.internal.lists.InvertedLists;
import dev.kith.internal.lists.ListSearcher;
import dev.kith.internal.lists.QueryState;
import java.util.Arrays;

/** Gets a bound from the nearest lists, and then scans what that bound leaves of all the others. */
final class QuantizedFlatSearcher extends ListSearcher {
    private static final int MIN_FIRST_LISTS = 4;
    private static final int LISTS_PER_FIRST_LIST = 24;

    /** Candidates wait until there are this many, since better ones may yet make scoring them needless. */
    private static final int MAX_WAITING = 128;

    /** For each query and list, a distance that the centroid is no nearer than; NaN once the list is scanned. */
    private float[][] centroidDistances = new float[0][];

    QuantizedFlatSearcher(InvertedLists lists) {
        super(lists, 1);
    }

    static int firstLists(int lists) {
        return MIN_FIRST_LISTS + lists / LISTS_PER_FIRST_LIST;
    }

    @Override
    protected int keep(SearchRequest request) {
        return SearchRequest.ALL;
    }

    @Override
    protected int choose(int query, int member, int[] probes, int at) {
        if (query == centroidDistances.length) {
            centroidDistances = Arrays.copyOf(centroidDistances, query + 1);
            centroidDistances[query] = new float[lists.count()];
        }
        ranker.atLeast(member, centroidDistances[query]);
        int count = ranker.nearest(member, firstLists(lists.count()), probes, at);
        for (int probe = at; probe < at + count; probe++) {
            centroidDistances[query][probes[probe]] = Float.NaN;
        }
        return count;
    }

    @Override
    protected void afterScan(int query) {
        QueryState state = state(query);
        int k = state.collector().request().k();
        long waiting = MAX_WAITING + (k == SearchRequest.ALL ? 0 : 4L * k);
        if (state.candidates().size() >= waiting) {
            drain(query, (int) (waiting / 2));
        }
    }

    @Override
    protected void afterProbes(int count) {
        if (lists.count() <= firstLists(lists.count())) {
            return;
        }
        for (int query = 0; query < count; query++) {
            drain(query, 0);
        }
        for (int list = 0; list < lists.count(); list++) {
            for (int query = 0; query < count; query++) {
                // A row nearer to the centroid than this is out of the query's reach.
                double leastRadius = centroidDistances[query][list]
                        - Math.sqrt(state(query).candidates().limit());
                int end = Double.isNaN(leastRadius) ? 0 : lists.endPanel(list, leastRadius);
                if (end > lists.firstPanels()[list]) {
                    scan(list, query, end);
                }
            }
        }
    }
}
