package dev.kith.internal.lists;

import dev.kith.internal.cluster.CentroidIndex;
import dev.kith.internal.cluster.CentroidSearcher;
import dev.kith.internal.codec.ListScorer;
import dev.kith.internal.collect.Collector;
import dev.kith.internal.kernel.DenseKernel;
import dev.kith.internal.linalg.Grouping;
import java.util.Arrays;

/**
 * Finds the candidates of many queries in inverted lists. The loops are inverted too: each list is read once for all
 * the queries that probe it. A query meets its lists in the same order in any batch, so its result does not depend on
 * the others. Not thread-safe.
 */
public final class ListSearcher {
    public static final int MAX_LISTS = 1 << 16;

    /** The lists that are ranked for a query, for each that a typical query probes. */
    private static final double RANKED_PER_PROBE = 3;

    private static final int MIN_RANKED = 8;

    // About how many centroids are scanned to rank some lists.
    private static final int MIN_BREADTH = 400;
    private static final int BREADTH_PER_RANKED = 8;

    /** A query that passes this share of its ranked lists may want others, and is searched again. */
    private static final double CROWDED = 0.9;

    private static final int WIDENING = 4;
    private static final int MAX_PROBES = 1 << 21;

    private static final int[] NONE = {};

    private final ProbeRule rule;
    private final int lists;
    private final int stride;
    private final float[] stripes = new float[DenseKernel.STRIPES];
    private final CentroidSearcher centroids;
    private final ListScorer scorer;
    private final CandidateSink sink;
    private final boolean[] isScanned;
    private final Probes first = new Probes();
    private final Probes later = new Probes();
    private float threshold;

    /** The queries that are still to be searched, and those of them that are being searched now. */
    private int[] pending = new int[0];

    private int[] active = new int[0];
    private int[] asking = new int[0];

    // By query.
    private float[] nearestSquares = new float[0];
    private float[] thresholds = new float[0];
    private int[] nearestLists = new int[0];
    private int[] ranked = new int[0];
    private int[][] scanned = new int[0][];

    public ListSearcher(CentroidIndex index, ProbeRule rule, ListScorer scorer) {
        this.rule = rule;
        this.lists = index.count();
        this.stride = index.layout().stride();
        this.centroids = new CentroidSearcher(index);
        this.scorer = scorer;
        this.isScanned = new boolean[lists];
        this.sink = new CandidateSink(scorer);
    }

    /** Takes each query's settings before a search, and holds its candidates afterwards. */
    public CandidateSink sink() {
        return sink;
    }

    /** Searches for the first {@code count} points, of which a typical one probes {@code effort} lists. */
    public void search(float[] points, int count, int effort) {
        threshold = rule.threshold(effort);
        long wanted = MIN_RANKED + (long) (RANKED_PER_PROBE * effort);
        for (int left = start(count); left > 0; wanted *= WIDENING) {
            // A wider search ranks more lists for each query, so it takes fewer queries at a time.
            int ranks = (int) Math.min(lists, wanted);
            int part = Math.max(1, MAX_PROBES / ranks);
            int crowded = 0;
            for (int from = 0; from < left; from += part) {
                int size = Math.min(part, left - from);
                System.arraycopy(pending, from, active, 0, size);
                probe(points, size, ranks);
                crowded = ranks == lists ? 0 : listCrowded(size, crowded);
            }
            left = crowded;
        }
    }

    /** Keeps {@code keep} candidates for each of the first {@code count} points, from about {@code probes} lists. */
    void searchNearest(float[] points, int count, int keep, int probes) {
        sink.reset(count, keep, 0);
        Collector unfiltered = new Collector();
        for (int query = 0; query < count; query++) {
            sink.start(query, unfiltered, Double.POSITIVE_INFINITY, 0);
        }
        threshold = Float.POSITIVE_INFINITY;
        start(count);
        System.arraycopy(pending, 0, active, 0, count);
        probe(points, count, Math.min(lists, probes));
    }

    /** After {@link #searchNearest}, the probes beside each query's nearest list, in the order of the queries. */
    Probes laterProbes() {
        return later;
    }

    /** After a search, the queries in the order of their nearest lists. Neighbours in it share many candidates. */
    public int[] byNearestList(int count) {
        return Grouping.of(nearestLists, count, lists).items();
    }

    private int start(int count) {
        if (active.length < count) {
            pending = new int[count];
            active = new int[count];
            asking = new int[count];
            ranked = new int[count];
            scanned = new int[count][];
            nearestSquares = new float[count];
            thresholds = new float[count];
            nearestLists = new int[count];
        }
        for (int query = 0; query < count; query++) {
            pending[query] = query;
            scanned[query] = NONE;
        }
        return count;
    }

    /** Scans every active query's nearest list first, since the limit that it sets decides on the others. */
    private void probe(float[] points, int count, int wanted) {
        first.clear();
        later.clear();
        centroids.search(
                points,
                active,
                count,
                wanted,
                MIN_BREADTH + BREADTH_PER_RANKED * wanted,
                (query, nearest) -> add(points, query, nearest));
        scan(points, first);
        later.retain(probe -> passes(later, probe));
        scan(points, later);
    }

    private void add(float[] points, int query, CentroidSearcher.Nearest nearest) {
        int best = nearest.best();
        int[] done = scanned[query];
        mark(done, true);
        for (int i = 0; i < nearest.count; i++) {
            int list = nearest.centroids[i];
            if (i == best && done.length == 0) {
                first.add(list, query, 0);
                nearestLists[query] = list;
            } else if (!isScanned[list]) {
                later.add(list, query, rule.excess(list, nearest.squares[i], nearest.squares[best]));
            }
        }
        mark(done, false);
        nearestSquares[query] = nearest.squares[best];
        float square = DenseKernel.INSTANCE.dot(points, query * stride, points, query * stride, stride, stripes);
        thresholds[query] = threshold * ProbeRule.centrality(square, nearest.squares[best]);
        ranked[query] = nearest.count;
        sink.charge(query, nearest.nanos);
    }

    private void mark(int[] lists, boolean value) {
        for (int list : lists) {
            isScanned[list] = value;
        }
    }

    private boolean passes(Probes probes, int probe) {
        int query = probes.queries[probe];
        return rule.need(probes.lists[probe], probes.excesses[probe], nearestSquares[query], sink.last(query))
                <= thresholds[query];
    }

    private void scan(float[] points, Probes probes) {
        int[] order = probes.byList(lists);
        for (int next = 0; next < probes.size; ) {
            int list = probes.lists[order[next]];
            int count = 0;
            for (; next < probes.size && probes.lists[order[next]] == list; next++) {
                asking[count] = probes.queries[order[next]];
                count += passes(probes, order[next]) ? 1 : 0;
            }
            scorer.scan(list, points, asking, 0, count, sink);
        }
    }

    /** Appends to the pending queries those for which nearly all ranked lists still pass, and returns the new end. */
    private int listCrowded(int count, int end) {
        later.retain(probe -> passes(later, probe));
        for (int i = 0, probe = 0; i < count; i++) {
            int query = active[i];
            int from = probe;
            probe = later.endOf(query, from);
            int[] before = scanned[query].length == 0 ? new int[] {nearestLists[query]} : scanned[query];
            if (before.length + probe - from >= CROWDED * ranked[query]) {
                scanned[query] = Arrays.copyOf(before, before.length + probe - from);
                System.arraycopy(later.lists, from, scanned[query], before.length, probe - from);
                pending[end++] = query;
            }
        }
        return end;
    }
}
