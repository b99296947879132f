package dev.kith.internal.flat;

import dev.kith.internal.codec.FloatSquares;
import dev.kith.internal.codec.PackedFilter;
import dev.kith.internal.codec.PointTransformer;
import dev.kith.internal.codec.QuantizerTransform;
import dev.kith.internal.collect.Collector;
import dev.kith.internal.collect.RankSelector;
import dev.kith.internal.collect.SearchRequest;
import dev.kith.internal.cost.CostModel;
import dev.kith.internal.engine.Engine;
import dev.kith.internal.engine.QueryChunk;
import dev.kith.internal.engine.Searcher;
import dev.kith.internal.kernel.DenseKernel;
import dev.kith.internal.kernel.Packing;
import dev.kith.internal.metric.Scorer;
import dev.kith.internal.store.Rows;
import java.util.ArrayList;
import java.util.List;

/**
 * Takes the rows a block at a time, and filters each block for all the queries of a chunk, a group at a time. What passes
 * is scored at once, while the block is in the cache. A group starts on floats. As its bounds tighten it tries
 * coarser codes, and keeps to them while they rule out nearly every row.
 */
final class BlockSearcher implements Searcher {
    private static final int GROUP = 32;

    /** Coding a block takes about as long as codes save on this many queries. */
    private static final int MIN_CODED_QUERIES = 128;

    /** The fastest first. */
    private static final Packing[] PACKINGS = {Packing.FOUR, Packing.THREE};

    /** Each is first tried after this many rows for each neighbour, and after a failure at half as many again. */
    private static final long[] ROWS_PER_NEIGHBOUR = {800, 80};

    private final Engine inner;
    private final Rows rows;
    private final QuantizerTransform transform;
    private final double extent;
    private final PointTransformer queryTransformer;
    private final BlockPoints block;
    private final Scorer scorer;
    private final List<QueryReach> queries = new ArrayList<>();
    private final List<Collector> collectors = new ArrayList<>();
    private final int[] places;
    private final int[] list = new int[Scorer.BLOCK];
    private final double[] groupReaches = new double[GROUP];
    private double[] reaches = {};

    BlockSearcher(Engine inner, QuantizerTransform transform, double extent) {
        this.inner = inner;
        this.rows = inner.rows();
        this.transform = transform;
        this.extent = extent;
        this.queryTransformer = new PointTransformer(transform);
        this.block = new BlockPoints(rows, transform, GROUP);
        this.scorer = Scorer.of(transform.space().distance(), rows);
        this.places = new int[block.capacity()];
    }

    @Override
    public void search(double[] query, Collector collector) {
        inner.searcher().search(query, collector);
    }

    @Override
    public void searchAll(QueryChunk chunk) {
        int count = chunk.size();
        reaches = new double[count];
        collectors.clear();
        queryTransformer.start(count);
        for (int query = 0; query < count; query++) {
            start(chunk, query);
        }
        block.setQueries(queryTransformer.finish(), count);
        double[] nanos = scan(count, chunk.request().k());
        for (int query = 0; query < count; query++) {
            collectors.get(query).work().visited(rows.size(), nanos[query / GROUP] + transform.queryNanos());
            chunk.close(query, query);
        }
    }

    private void start(QueryChunk chunk, int query) {
        if (query == queries.size()) {
            queries.add(new QueryReach(transform, extent));
        }
        QueryReach reach = queries.get(query);
        chunk.read(query, reach.query);
        reach.start(queryTransformer);
        collectors.add(chunk.open(query));
        reaches[query] = reach.of(chunk.request().radius());
    }

    /** Returns the modelled time for a query of each group. */
    private double[] scan(int count, int k) {

        double[] nanos = new double[Math.ceilDiv(count, GROUP)];
        long[][] nextTries = new long[nanos.length][PACKINGS.length];
        for (int level = 0; level < PACKINGS.length; level++) {
            boolean suits = count >= MIN_CODED_QUERIES && PackedFilter.suits(PACKINGS[level], transform.dimensions());
            for (long[] nextTry : nextTries) {
                nextTry[level] = suits ? ROWS_PER_NEIGHBOUR[level] * (k == SearchRequest.ALL ? 1 : k) : Long.MAX_VALUE;
            }
        }
        int blocks = Math.ceilDiv(rows.size(), block.capacity());
        long step = FlatSearcher.scatteringStride(blocks);
        for (int turn = 0; turn < blocks; turn++) {
            long done = (long) turn * block.capacity();
            block.moveTo((int) (turn * step % blocks) * block.capacity());
            for (int group = 0; group < nanos.length; group++) {
                int members = Math.min(GROUP, count - group * GROUP);
                nanos[group] += block.size() * filter(group, members, done, nextTries[group]);
            }
        }
        return nanos;
    }

    /** Filters the block in the fastest way that serves, and returns the modelled time of a row. */
    private double filter(int group, int members, long done, long[] nextTry) {
        for (int level = 0; level < PACKINGS.length; level++) {
            if (done >= nextTry[level]) {
                if (filterByCodes(PACKINGS[level], group, members)) {
                    return CostModel.packedRow(PACKINGS[level], transform.dimensions());
                }
                nextTry[level] = done + done / 2;
            }
        }
        filterByFloats(group * GROUP, members);
        return CostModel.floatRow(transform.dimensions());
    }

    private boolean filterByCodes(Packing packing, int group, int members) {
        PackedFilter codes = block.codes(packing);
        int maxPassed = (int) (CostModel.maxPassRate(packing, rows) * members * block.size());
        System.arraycopy(reaches, group * GROUP, groupReaches, 0, members);
        if (!codes.filter(group, members, groupReaches, maxPassed)) {
            return false;
        }
        for (int member = 0; member < members; member++) {
            score(group * GROUP + member, codes.passed(member), codes.count(member));
        }
        return true;
    }

    private void filterByFloats(int firstQuery, int members) {
        FloatSquares floats = block.floats();
        floats.multiply(firstQuery, members);
        for (int member = 0; member < members; member++) {
            sift(firstQuery + member, floats.squares(firstQuery, member), floats.width());
        }
    }

    /** Where far more than k rows are within reach, the k nearest are scored first, which keeps most others out. */
    private void sift(int query, float[] squares, int width) {
        SearchRequest request = collectors.get(query).request();
        boolean mayRank = request.filter() == null && 2L * request.k() < block.size();
        int found = mayRank && reaches[query] == Double.POSITIVE_INFINITY ? width : listReached(query, squares, width);
        if (mayRank && found > 2 * request.k()) {
            float ranked = RankSelector.nearRank(squares, width, request.k());
            found = DenseKernel.INSTANCE.atMost(squares, 0, width, ranked, places);
            for (int i = 0; i < found; i++) {
                squares[places[i]] = Float.POSITIVE_INFINITY;
            }
            score(query, places, found);
            found = limit(query) <= ranked ? 0 : listReached(query, squares, width);
        }
        score(query, places, found);
    }

    private int listReached(int query, float[] squares, int width) {
        return DenseKernel.INSTANCE.atMost(squares, 0, width, limit(query), places);
    }

    private float limit(int query) {
        return QueryReach.limit(reaches[query], FloatSquares.ERROR);
    }

    /** Offers some rows of the block, and brings the query's reach up to date. */
    private void score(int query, int[] passed, int count) {
        if (count == 0) {
            return;
        }
        Collector collector = collectors.get(query);
        scorer.bind(queries.get(query).query);
        for (int i = 0; i < count; ) {
            int listed = 0;
            for (; i < count && listed < list.length; i++) {
                list[listed] = block.firstRow() + passed[i];
                listed += collector.allows(list[listed]) ? 1 : 0;
            }
            collector.offerAll(scorer, list, listed);
        }
        reaches[query] = queries.get(query).of(collector.bound());
    }
}
