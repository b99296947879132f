package dev.kith.internal.flat;

import dev.kith.internal.codec.QuantizerTransform;
import dev.kith.internal.collect.SearchRequest;
import dev.kith.internal.engine.Engine;
import dev.kith.internal.engine.ForwardingEngine;
import dev.kith.internal.engine.Searcher;
import dev.kith.internal.exec.Workers;
import dev.kith.internal.metric.Distance;
import org.jspecify.annotations.Nullable;

/**
 * An exact scan whose large batches are matrix products, made straight from the rows. That is the fastest way where
 * there are no codes, and where no row can be given up early, as in noise and some embeddings.
 *
 * @param inner answers single queries and small batches
 * @param lists the codes of {@code inner}, if it has any
 */
record BlockScanEngine(
        Engine inner, Distance distance, @Nullable PanelLists lists) implements ForwardingEngine {
    // How many queries each thread must have to repay preparing every row, beside a plain scan and beside 8-bit codes.
    static final int MIN_QUERIES = 16;
    static final int MIN_QUERIES_BESIDE_CODES = 192;

    /** The points of a chunk's queries take at most this many floats. */
    private static final int FLOATS_PER_CHUNK = 1 << 20;

    private static final int MAX_QUERIES_PER_CHUNK = 4096;

    /** Rows that are prepared only once need no large chunk to repay that, and a small one stays in the cache. */
    private static final int QUERIES_PER_CHUNK_OF_ONE_BLOCK = 32;

    @Override
    public Engine forBatch(SearchRequest request, int queries, Workers workers) {
        int minQueries = lists == null ? MIN_QUERIES : MIN_QUERIES_BESIDE_CODES;
        if (queries / workers.threads() < minQueries) {
            return inner;
        }
        QuantizerTransform transform = lists == null ? QuantizerTransform.quick(rows(), distance) : lists.transform();
        int chunkSize = BlockPoints.isSole(rows())
                ? QUERIES_PER_CHUNK_OF_ONE_BLOCK
                : Math.clamp(FLOATS_PER_CHUNK / transform.dimensions(), minQueries, MAX_QUERIES_PER_CHUNK);
        return new Batch(inner, transform, lists == null ? Double.POSITIVE_INFINITY : lists.extent(), chunkSize);
    }

    @Override
    public boolean readsAllRows() {
        return true;
    }

    @Override
    public Searcher searcher() {
        return inner.searcher();
    }

    private record Batch(Engine inner, QuantizerTransform transform, double extent, int chunkSize)
            implements ForwardingEngine {
        @Override
        public Searcher searcher() {
            return new BlockSearcher(inner, transform, extent);
        }
    }
}
