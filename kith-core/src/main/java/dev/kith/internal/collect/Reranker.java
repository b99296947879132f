package dev.kith.internal.collect;

import dev.kith.internal.metric.Distance;
import dev.kith.internal.metric.Scorer;
import dev.kith.internal.store.Prefetcher;
import dev.kith.internal.store.Rows;
import java.util.function.DoubleUnaryOperator;
import java.util.function.IntUnaryOperator;

/**
 * Gives candidates their true distances, the most promising first, and stops where the rest cannot matter (Seidl and
 * Kriegel, "Optimal multi-step k-nearest neighbor search", 1998). Not thread-safe.
 */
public final class Reranker {
    /** Fewer rows than this stay in the cache. */
    private static final long CACHE_BYTES = 1 << 19;

    private final Rows rows;
    private final Scorer scorer;
    private final IntUnaryOperator rowOfItem;
    private final int[] block = new int[Scorer.BLOCK];

    private final Prefetcher prefetcher = new Prefetcher();

    public Reranker(Distance distance, Rows rows, IntUnaryOperator rowOfItem) {
        this.rows = rows;
        this.scorer = Scorer.of(distance, rows);
        this.rowOfItem = rowOfItem;
    }

    /**
     * Moves candidates from the candidate buffer to the collector, and lowers the candidate buffer's limit.
     *
     * @param keyLimit gives the largest key that a row within a true distance may have
     * @param leave how many candidates may stay for later, once the first k have been scored
     */
    public void drain(
            double[] query, CandidateBuffer candidates, Collector collector, DoubleUnaryOperator keyLimit, int leave) {
        scorer.bind(query);
        int round = collector.request().k();
        do {
            double last = candidates.keyOfRank(round, (int) Math.min(SearchRequest.ALL, round + round / 8L));
            scoreUpTo(last, candidates, collector);
            candidates.retain(last, keyLimit.applyAsDouble(collector.bound()));
            round = (int) Math.min(SearchRequest.ALL, 2L * round);
        } while (candidates.size() > leave);
    }

    /** Scores all candidates, for keys that say nothing about true distances. */
    public void all(double[] query, CandidateBuffer candidates, Collector collector) {
        scorer.bind(query);
        scoreUpTo(Double.POSITIVE_INFINITY, candidates, collector);
    }

    private void scoreUpTo(double last, CandidateBuffer candidates, Collector collector) {
        int count = 0;
        for (int i = 0; i < candidates.size(); i++) {
            block[count] = candidates.item(i);
            count += candidates.key(i) <= last ? 1 : 0;
            if (count == block.length) {
                score(count, collector);
                count = 0;
            }
        }
        score(count, collector);
    }

    private void score(int count, Collector collector) {
        for (int i = 0; i < count; i++) {
            block[i] = rowOfItem.applyAsInt(block[i]);
        }
        if (rows.data().byteSize() > CACHE_BYTES) {
            prefetcher.fetch(rows.data(), rows.rowBytes(), block, count);
        }
        collector.offerAll(scorer, block, count);
    }
}
