package dev.kith.internal.flat;

import dev.kith.internal.collect.SearchRequest;
import dev.kith.internal.lists.InvertedLists;
import dev.kith.internal.lists.ListSearcher;
import dev.kith.internal.lists.QueryState;
import java.util.Arrays;

/** Gets a bound from the nearest lists, and then scans what that bound leaves of all the others. */
final class QuantizedFlatSearcher extends ListSearcher {
    private static final int FEWEST_FIRST_LISTS = 4;
    private static final int LISTS_PER_FIRST_LIST = 24;

    /** Candidates wait until there are this many, since better ones may yet make scoring them needless. */
    private static final int MOST_WAITING = 128;

    /** For each query and list, a distance that the centre is no nearer than; NaN once the list is scanned. */
    private float[][] centreDistances = new float[0][];

    QuantizedFlatSearcher(InvertedLists lists) {
        super(lists, 1);
    }

    static int firstLists(int lists) {
        return FEWEST_FIRST_LISTS + lists / LISTS_PER_FIRST_LIST;
    }

    @Override
    protected int keep(SearchRequest request) {
        return SearchRequest.ALL;
    }

    @Override
    protected int choose(int query, int member, int[] probes, int at) {
        if (query == centreDistances.length) {
            centreDistances = Arrays.copyOf(centreDistances, query + 1);
            centreDistances[query] = new float[lists.count()];
        }
        ranker.atLeast(member, centreDistances[query]);
        int count = ranker.nearest(member, firstLists(lists.count()), probes, at);
        for (int probe = at; probe < at + count; probe++) {
            centreDistances[query][probes[probe]] = Float.NaN;
        }
        return count;
    }

    @Override
    protected void afterScan(int query) {
        QueryState hunt = hunt(query);
        int k = hunt.collector().request().k();
        long waiting = MOST_WAITING + (k == SearchRequest.ALL ? 0 : 4L * k);
        if (hunt.shortlist().size() >= waiting) {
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
                // A row nearer to the centre than this is out of the query's reach.
                double leastRadius = centreDistances[query][list]
                        - Math.sqrt(hunt(query).shortlist().limit());
                int end = Double.isNaN(leastRadius) ? 0 : lists.endPanel(list, leastRadius);
                if (end > lists.firstPanels()[list]) {
                    scan(list, query, end);
                }
            }
        }
    }
}
