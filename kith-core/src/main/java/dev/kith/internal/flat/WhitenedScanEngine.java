package dev.kith.internal.flat;

import dev.kith.internal.collect.Collector;
import dev.kith.internal.collect.SearchRequest;
import dev.kith.internal.engine.BatchResults;
import dev.kith.internal.engine.BuildContext;
import dev.kith.internal.engine.Engine;
import dev.kith.internal.engine.EngineFactory;
import dev.kith.internal.engine.ForwardingEngine;
import dev.kith.internal.engine.MethodSpec;
import dev.kith.internal.engine.QueryChunk;
import dev.kith.internal.engine.Searcher;
import dev.kith.internal.exec.Workers;
import dev.kith.internal.kernel.RowEncoding;
import dev.kith.internal.metric.Distance;
import dev.kith.internal.metric.MetricTransform;
import dev.kith.internal.store.Rows;
import dev.kith.internal.store.Sections;
import org.jspecify.annotations.Nullable;

/**
 * The scan under Mahalanobis distance, which is a Euclidean scan of whitened rows. It keeps those, since whitening a row
 * for each true distance would cost as much as a distance for each column.
 */
record WhitenedScanEngine(Rows rows, MetricTransform space, Engine inner) implements ForwardingEngine {
    private static final String SECTION = "whitened";

    /** Each chunk is a batch of its own for the inner scan, and must repay a searcher. */
    private static final int MIN_QUERIES_PER_CHUNK = 1024;

    static Engine build(Rows rows, BuildContext context, EngineFactory scan) {
        MetricTransform space = MetricTransform.of(context.distance(), rows);
        return new WhitenedScanEngine(
                rows, space, scan.build(space.place(rows, context.workers()), context.withDistance(space.between())));
    }

    static boolean isIn(Sections sections) {
        return !sections.under(SECTION).all().isEmpty();
    }

    static Engine open(Sections sections, Distance distance, MethodSpec spec, EngineFactory scan) {
        Rows rows = Rows.open(sections.under("rows"));
        MetricTransform space = MetricTransform.of(distance, rows);
        return new WhitenedScanEngine(rows, space, scan.open(sections.under(SECTION), space.between(), spec));
    }

    @Override
    public void save(Sections sections) {
        rows.save(sections.under("rows"));
        inner.save(sections.under(SECTION));
    }

    @Override
    public Rows select(int[] list) {
        return rows.select(list);
    }

    @Override
    public int chunkSize() {
        return Math.max(MIN_QUERIES_PER_CHUNK, inner.chunkSize());
    }

    @Override
    public Engine forBatch(SearchRequest request, int queries, Workers workers) {
        return new WhitenedScanEngine(rows, space, inner.forBatch(request, queries, workers));
    }

    @Override
    public Searcher searcher() {
        return new WhiteningSearcher();
    }

    private final class WhiteningSearcher implements Searcher {
        private final double[] place = new double[space.dimensions()];
        private @Nullable Searcher single;

        @Override
        public void search(double[] query, Collector collector) {
            single = single == null ? inner.searcher() : single;
            single.search(space.placeRow(query, place), collector);
        }

        @Override
        public void searchAll(QueryChunk chunk) {
            Rows places = Rows.allocate(RowEncoding.DOUBLE, chunk.size(), place.length);
            for (int query = 0; query < chunk.size(); query++) {
                places.write(query, space.placeRow(chunk.query(query, 0), place));
            }
            BatchResults results = BatchResults.search(inner, places, chunk.request(), Workers.ONE);
            for (int query = 0; query < chunk.size(); query++) {
                Collector collector = chunk.open(0);
                collector.offerAll(results.get(query));
                collector.work().take(results.work());
                chunk.close(query, 0);
            }
        }
    }
}
