package dev.kith.internal.lists;

import dev.kith.internal.cluster.CentroidRanker;
import dev.kith.internal.codec.PointTransformer;
import dev.kith.internal.codec.ScalarCode;
import dev.kith.internal.collect.Collector;
import dev.kith.internal.collect.Reranker;
import dev.kith.internal.collect.SearchRequest;
import dev.kith.internal.cost.CostModel;
import dev.kith.internal.engine.QueryChunk;
import dev.kith.internal.engine.Searcher;
import dev.kith.internal.linalg.Grouping;
import java.util.Arrays;
import java.util.function.IntFunction;

/**
 * Searches {@link InvertedLists} with the loops inverted: each list is read once for all the queries of a chunk that want
 * it. A single query is a chunk of one. Subclasses say which lists a query wants.
 */
public abstract class ListSearcher implements Searcher {
    protected final InvertedLists lists;
    protected final CentroidRanker ranker;

    private final PointTransformer transformer;
    private final ListScanner scanner;
    private final Reranker reranker;
    private final double nanosPerQuery;
    private QueryState[] states = new QueryState[0];
    private ScalarCode[] codes = new ScalarCode[0];
    private float[] points = new float[0];
    private IntFunction<double[]> queries = _ -> new double[0];
    private int[] probes = new int[0];
    private int[] owners = new int[0];
    private int count;

    /** @param caution the share of the codes' errors that is allowed for before a row is ruled out: 1 loses none */
    protected ListSearcher(InvertedLists lists, double caution) {
        int dimensions = lists.transform().dimensions();
        this.lists = lists;
        this.ranker = new CentroidRanker(lists.centroids());
        this.transformer = new PointTransformer(lists.transform());
        this.scanner = new ListScanner(lists, caution, query -> drain(query, 0));
        this.reranker = new Reranker(lists.transform().space().distance(), lists.rows(), lists::row);
        this.nanosPerQuery = lists.transform().queryNanos() + lists.count() * CostModel.code(dimensions);
    }

    /**
     * Writes the lists that a query visits first, the nearest of them in front, and returns their number.
     *
     * @param member the query's place in the group that the ranker has just measured
     */
    protected abstract int choose(int query, int member, int[] probes, int at);

    /** How many candidates a query keeps. */
    protected abstract int keep(SearchRequest request);

    /** Hears that a list has been scanned for a query. */
    protected void afterScan(int query) {}

    /** Goes on after the nearest lists, for the queries up to {@code count}. */
    protected void afterProbes(int count) {}

    /** Takes a query's last candidates. */
    protected void finish(int query) {
        drain(query, 0);
    }

    @Override
    public final void search(double[] query, Collector collector) {
        run(1, collector.request(), _ -> query, _ -> collector);
    }

    @Override
    public final void searchAll(QueryChunk chunk) {
        double[] query = new double[lists.rows().dimensions()];
        run(chunk.size(), chunk.request(), index -> chunk.read(index, query), chunk::open);
        for (int i = 0; i < chunk.size(); i++) {
            chunk.close(i, i);
        }
    }

    /** Searches for the queries up to {@code count}, which share a request. */
    protected final void run(
            int count, SearchRequest request, IntFunction<double[]> queries, IntFunction<Collector> collectors) {
        this.count = count;
        this.queries = queries;
        start(request, collectors);
        visit(rank());
        afterProbes(count);
        for (int query = 0; query < count; query++) {
            states[query].candidates().cutExactly();
            finish(query);
        }
    }

    private void start(SearchRequest request, IntFunction<Collector> collectors) {
        if (states.length < count) {
            states = new QueryState[count];
            Arrays.setAll(states, _ -> new QueryState(lists.transform()));
            codes = new ScalarCode[count];
            Arrays.setAll(codes, _ -> new ScalarCode(lists.transform().layout()));
        }
        transformer.start(count);
        int keep = keep(request);
        for (int query = 0; query < count; query++) {
            states[query].start(queries.apply(query), collectors.apply(query), transformer, query, keep);
            states[query].collector().work().visited(0, nanosPerQuery);
        }
        points = transformer.finish();
        for (int query = 0; query < count; query++) {
            scanner.code(points, query, codes[query]);
        }
    }

    /** Lists the probes of all queries, each with its owner, and returns their number. */
    private int rank() {
        int total = 0;
        for (int query = 0; query < count; query++) {
            int member = query % CentroidRanker.GROUP;
            if (member == 0) {
                ranker.measure(points, query, Math.min(CentroidRanker.GROUP, count - query));
            }
            if (probes.length - total < lists.count()) {
                probes = Arrays.copyOf(probes, 2 * total + lists.count());
                owners = Arrays.copyOf(owners, probes.length);
            }
            int end = total + choose(query, member, probes, total);
            Arrays.fill(owners, total, end, query);
            total = end;
        }
        return total;
    }

    /**
     * Scans every query's nearest list first, since the limit that it sets spares the others most of their finds. The
     * others follow by their numbers, also for a single query, so that its company has no say in its answer.
     */
    private void visit(int total) {
        if (count == 1) {
            Arrays.sort(probes, 1, total);
            for (int probe = 0; probe < total; probe++) {
                scan(probes[probe], 0, lists.firstPanels()[probes[probe] + 1]);
            }
            return;
        }
        // All but a query's first probe move to a second range of groups, so that one sort makes both rounds.
        for (int probe = 1; probe < total; probe++) {
            probes[probe] += owners[probe] == owners[probe - 1] ? lists.count() : 0;
        }
        for (int probe : Grouping.of(probes, total, 2 * lists.count()).items()) {
            int list = probes[probe] % lists.count();
            scan(list, owners[probe], lists.firstPanels()[list + 1]);
        }
    }

    protected final QueryState state(int query) {
        return states[query];
    }

    /** Scans a list up to a panel. */
    protected final void scan(int list, int query, int endPanel) {
        scanner.scan(list, endPanel, points, query, codes[query], states[query]);
        afterScan(query);
    }

    /** Scores a query's best candidates until at most {@code leave} are left. */
    protected final void drain(int query, int leave) {
        QueryState state = states[query];
        reranker.drain(queries.apply(query), state.candidates(), state.collector(), state, leave);
    }
}
