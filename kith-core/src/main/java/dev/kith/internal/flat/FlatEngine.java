package dev.kith.internal.flat;

import dev.kith.internal.collect.Collector;
import dev.kith.internal.engine.Engine;
import dev.kith.internal.engine.MethodSpec;
import dev.kith.internal.engine.QueryChunk;
import dev.kith.internal.engine.Searcher;
import dev.kith.internal.metric.Distance;
import dev.kith.internal.metric.Scorer;
import dev.kith.internal.store.Rows;
import dev.kith.internal.store.Sections;

/** Computes the true distance to every row that passes the filter. It takes any distance and needs no preparation. */
public record FlatEngine(Rows rows, Distance distance) implements Engine {
    private static final int QUERIES_PER_CHUNK = 32;

    /** A batch takes the rows in stretches of this size, which stay in the cache for all the queries of a chunk. */
    private static final int STRETCH_BYTES = 128 << 10;

    @Override
    public MethodSpec spec() {
        return MethodSpec.of("scan");
    }

    @Override
    public int chunkSize() {
        return QUERIES_PER_CHUNK;
    }

    @Override
    public Searcher searcher() {
        return new PlainSearcher(rows, Scorer.of(distance, rows));
    }

    @Override
    public void save(Sections sections) {
        rows.save(sections.under("rows"));
    }

    private static final class PlainSearcher implements Searcher {
        private final Rows rows;
        private final Scorer scorer;
        private final int[] block = new int[Scorer.BLOCK];

        PlainSearcher(Rows rows, Scorer scorer) {
            this.rows = rows;
            this.scorer = scorer;
        }

        @Override
        public void search(double[] query, Collector collector) {
            scan(query, 0, rows.size(), collector);
        }

        @Override
        public void searchAll(QueryChunk chunk) {
            double[][] queries = new double[chunk.size()][];
            Collector[] collectors = new Collector[chunk.size()];
            for (int i = 0; i < queries.length; i++) {
                queries[i] = chunk.query(i, i);
                collectors[i] = chunk.open(i);
            }
            long stretch = Math.max(Scorer.BLOCK, STRETCH_BYTES / rows.rowBytes());
            for (long from = 0; from < rows.size(); from += stretch) {
                for (int i = 0; i < queries.length; i++) {
                    scan(queries[i], (int) from, (int) Math.min(rows.size(), from + stretch), collectors[i]);
                }
            }
            for (int i = 0; i < queries.length; i++) {
                chunk.close(i, i);
            }
        }

        private void scan(double[] query, int from, int to, Collector collector) {
            scorer.bind(query);
            for (int row = from; row < to; ) {
                int count = 0;
                for (; row < to && count < block.length; row++) {
                    if (collector.allows(row)) {
                        block[count++] = row;
                    }
                }
                collector.work().visited(count, 0);
                collector.offerAll(scorer, block, count);
            }
        }
    }
}
