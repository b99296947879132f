package dev.kith.internal.flat;

import dev.kith.internal.cluster.CentroidRanker;
import dev.kith.internal.codec.PointTransformer;
import dev.kith.internal.collect.Collector;
import dev.kith.internal.collect.Reranker;
import dev.kith.internal.cost.CostModel;
import dev.kith.internal.engine.QueryChunk;
import dev.kith.internal.engine.Searcher;
import dev.kith.internal.linalg.Grouping;
import java.util.ArrayList;
import java.util.List;

/**
 * Gets a bound from the nearest lists, and then scans what that bound leaves of all the others. Each list is read once
 * for all the queries of a chunk. A single query is a chunk of one.
 */
final class QuantizedFlatSearcher implements Searcher {
    private static final int MIN_FIRST_LISTS = 4;
    private static final int LISTS_PER_FIRST_LIST = 24;

    private final PanelLists lists;
    private final int firstLists;
    private final double extent;
    private final CentroidRanker ranker;
    private final PointTransformer transformer;
    private final Reranker reranker;
    private final PanelScanner scanner;
    private final double nanosPerQuery;
    private final List<QueryState> states = new ArrayList<>();
    private int[] probes = new int[0];

    QuantizedFlatSearcher(PanelLists lists) {
        this.lists = lists;
        this.firstLists = firstLists(lists.count());
        this.extent = lists.extent();
        this.ranker = new CentroidRanker(lists.centroids());
        this.transformer = new PointTransformer(lists.transform());
        this.reranker = new Reranker(lists.transform().space().distance(), lists.rows(), lists::row);
        this.scanner = new PanelScanner(lists, state -> state.rerankSome(reranker));
        this.nanosPerQuery = lists.transform().queryNanos()
                + CostModel.projection(lists.transform().dimensions(), lists.count());
    }

    /** How many lists are scanned before the others. */
    static int firstLists(int lists) {
        return Math.min(lists, MIN_FIRST_LISTS + lists / LISTS_PER_FIRST_LIST);
    }

    @Override
    public void search(double[] query, Collector collector) {
        reserve(1);
        System.arraycopy(query, 0, states.getFirst().query(), 0, query.length);
        states.getFirst().start(collector, transformer);
        run(1);
    }

    @Override
    public void searchAll(QueryChunk chunk) {
        reserve(chunk.size());
        for (int query = 0; query < chunk.size(); query++) {
            chunk.read(query, states.get(query).query());
            states.get(query).start(chunk.open(query), transformer);
        }
        run(chunk.size());
        for (int query = 0; query < chunk.size(); query++) {
            chunk.close(query, query);
        }
    }

    private void reserve(int count) {
        while (states.size() < count) {
            states.add(new QueryState(lists.transform(), lists.count(), extent));
        }
        if (probes.length < count * firstLists) {
            probes = new int[count * firstLists];
        }
        transformer.start(count);
    }

    private void run(int count) {
        float[] points = transformer.finish();
        rank(points, count);
        scanNearest(points, count);
        rerank(count);
        if (firstLists < lists.count()) {
            scanOthers(points, count);
            rerank(count);
        }
    }

    private void rank(float[] points, int count) {
        for (int query = 0; query < count; query++) {
            int member = query % CentroidRanker.GROUP;
            if (member == 0) {
                ranker.measure(points, query, Math.min(CentroidRanker.GROUP, count - query));
            }
            QueryState state = states.get(query);
            state.collector().work().visited(0, nanosPerQuery);
            scanner.code(points, query, state);
            ranker.lowerBounds(member, state.centroidDistances());
            ranker.nearest(member, firstLists, probes, query * firstLists);
        }
    }

    /** Scans every query's very nearest list first, since the limit that it sets keeps most other rows out. */
    private void scanNearest(float[] points, int count) {
        for (int probe = 0; probe < count * firstLists; probe++) {
            // The other probes move to a second range of groups, so that one sort makes both rounds.
            probes[probe] += probe % firstLists == 0 ? 0 : lists.count();
        }
        int last = 0;
        for (int probe :
                Grouping.of(probes, count * firstLists, 2 * lists.count()).items()) {
            if (probes[probe] != last) {
                scanner.flush();
                last = probes[probe];
            }
            int list = last % lists.count();
            QueryState state = states.get(probe / firstLists);
            scan(list, points, probe / firstLists);
            state.centroidDistances()[list] = Float.NaN;
        }
    }

    private void scanOthers(float[] points, int count) {
        for (int list = 0; list < lists.count(); list++) {
            for (int query = 0; query < count; query++) {
                scan(list, points, query);
            }
        }
    }

    private void scan(int list, float[] points, int query) {
        QueryState state = states.get(query);
        float distance = state.centroidDistances()[list];
        // A row that is nearer to the centroid than this is out of the query's reach.
        int end = Float.isNaN(distance) ? 0 : lists.endPanel(list, distance - state.reach());
        if (end > lists.firstPanels()[list]) {
            scanner.request(list, end, points, query, state);
        }
    }

    private void rerank(int count) {
        scanner.flush();
        for (int query = 0; query < count; query++) {
            states.get(query).rerank(reranker, 0);
        }
    }
}
