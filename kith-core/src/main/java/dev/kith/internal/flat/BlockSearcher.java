package dev.kith.internal.flat;

import dev.kith.internal.codec.BlockEstimator;
import dev.kith.internal.codec.Estimates;
import dev.kith.internal.codec.FloatEstimator;
import dev.kith.internal.codec.PointTransformer;
import dev.kith.internal.codec.QuantizerTransform;
import dev.kith.internal.codec.SixBitEstimator;
import dev.kith.internal.collect.Collector;
import dev.kith.internal.collect.RankSelector;
import dev.kith.internal.collect.Reranker;
import dev.kith.internal.collect.SearchRequest;
import dev.kith.internal.engine.Engine;
import dev.kith.internal.engine.QueryChunk;
import dev.kith.internal.engine.Searcher;
import dev.kith.internal.kernel.DenseKernel;
import dev.kith.internal.store.Rows;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * Takes the rows a block at a time, and estimates each block for all the queries of a chunk. It starts on floats. Once
 * the queries have tight bounds it tries 6-bit codes, and keeps to them while they rule out nearly every row.
 */
final class BlockSearcher implements Searcher {
    /** A block should stay in the cache while all the queries read it. */
    private static final int FLOATS_PER_BLOCK = 1 << 16;

    /** Coding a block takes about as long as 6-bit codes save on this many queries. */
    private static final int MIN_SIX_BIT_QUERIES = 256;

    /** A code's error grows with the root of its length. Past this, it rules out too few rows. */
    private static final int MAX_SIX_BIT_DIMENSIONS = 512;

    /** Codes pay while they pass no more than this share of the rows. */
    private static final double MAX_PASSED = 0.012;

    /** Codes are first tried after this many rows for each neighbour, and after a failure at twice the rows. */
    private static final int FLOAT_ROWS_PER_NEIGHBOUR = 400;

    private final Engine inner;
    private final Rows rows;
    private final QuantizerTransform transform;
    private final PointTransformer queryTransformer;
    private final PointTransformer rowTransformer;
    private final double extent;
    private final Reranker reranker;
    private final int[] block;
    private final int[] places = new int[Estimates.CAPACITY];
    private final List<QueryState> states = new ArrayList<>();
    private int firstRow;
    private long passed;

    BlockSearcher(Engine inner, QuantizerTransform transform, double extent) {
        int panels = FLOATS_PER_BLOCK / transform.dimensions() / DenseKernel.PANEL_COLUMNS;
        this.inner = inner;
        this.extent = extent;
        this.rows = inner.rows();
        this.transform = transform;
        this.queryTransformer = new PointTransformer(transform);
        this.rowTransformer = new PointTransformer(transform);
        this.reranker = new Reranker(transform.space().distance(), rows, row -> row);
        this.block = new int
                [Math.clamp(
                        (long) panels * DenseKernel.PANEL_COLUMNS, 2 * DenseKernel.PANEL_COLUMNS, Estimates.CAPACITY)];
    }

    @Override
    public void search(double[] query, Collector collector) {
        inner.searcher().search(query, collector);
    }

    @Override
    public void searchAll(QueryChunk chunk) {
        int count = chunk.size();
        queryTransformer.start(count);
        for (int query = 0; query < count; query++) {
            if (query == states.size()) {
                states.add(new QueryState(transform, 0, extent));
            }
            chunk.read(query, states.get(query).query());
            states.get(query).start(chunk.open(query), queryTransformer, query);
        }
        double nanos = scan(queryTransformer.finish(), count, chunk.request().k());
        for (int query = 0; query < count; query++) {
            states.get(query).rerank(reranker, 0);
            states.get(query).collector().work().visited(rows.size(), nanos + transform.queryNanos());
            chunk.close(query, query);
        }
    }

    /** Returns the modelled time for each query. */
    private double scan(float[] queries, int count, int k) {
        BlockEstimator floats = new FloatEstimator(transform.layout(), queries, count);
        BlockEstimator codes = null;
        boolean suitsCodes = count >= MIN_SIX_BIT_QUERIES && transform.dimensions() <= MAX_SIX_BIT_DIMENSIONS;
        long nextTry = suitsCodes ? FLOAT_ROWS_PER_NEIGHBOUR * (k == SearchRequest.ALL ? 1L : k) : Long.MAX_VALUE;
        double nanos = 0;
        int blocks = Math.ceilDiv(rows.size(), block.length);
        long step = FlatSearcher.scatteringStride(blocks);
        for (int turn = 0; turn < blocks; turn++) {
            long done = (long) turn * block.length;
            firstRow = (int) (turn * step % blocks) * block.length;
            int size = Math.min(block.length, rows.size() - firstRow);
            Arrays.setAll(block, i -> firstRow + i);
            BlockEstimator estimator = floats;
            if (done >= nextTry) {
                codes = codes == null ? new SixBitEstimator(transform.layout(), queries, count) : codes;
                estimator = codes;
            }
            passed = 0;
            estimator.estimate(rowTransformer.rows(rows, block, 0, size), size, this::collect);
            nanos += size * estimator.nanos();
            if (done >= nextTry && passed > MAX_PASSED * size * count) {
                nextTry = 2 * done;
            }
        }
        return nanos;
    }

    private void collect(int query, float[] squares, int count, double error) {
        QueryState state = states.get(query);
        if (state.wantsFirstLimit(count)) {
            sift(
                    state,
                    squares,
                    count,
                    RankSelector.nearRank(
                            squares, count, state.collector().request().k()),
                    error);
            state.rerankSome(reranker);
        }
        if (sift(state, squares, count, state.limit(error), error) && state.isDue()) {
            state.rerankSome(reranker);
        }
    }

    /** Moves the rows within a limit to the candidates, and says whether there were any. */
    private boolean sift(QueryState state, float[] squares, int count, float limit, double error) {
        int found = DenseKernel.INSTANCE.atMost(squares, 0, count, limit, places);
        for (int i = 0; i < found; i++) {
            if (state.collector().allows(firstRow + places[i])) {
                state.add(squares[places[i]], error, firstRow + places[i]);
            }
            squares[places[i]] = Float.POSITIVE_INFINITY;
        }
        passed += found;
        return found > 0;
    }
}
