package dev.kith.internal.segment;

import dev.kith.internal.collect.Collector;
import dev.kith.internal.collect.SearchRequest;
import dev.kith.internal.collect.SearchResult;
import dev.kith.internal.metric.Scorer;
import dev.kith.internal.store.Prefetcher;
import dev.kith.internal.store.Rows;

/** Answers a query whose filter passes few rows by scoring just those, so that its cost does not grow with the rest. */
final class ListedSearch {
    /** An engine meets about k * size / count rows before k have passed. This is what each costs it, in distances. */
    private static final int DISTANCES_PER_REJECTED_ROW = 2;

    /** Stands for k in a search by radius. */
    private static final int MAX_DEPTH = 100;

    private ListedSearch() {}

    /** About how many distances the segment's engine would spend where so many rows pass. */
    static double engineCost(int count, SearchRequest request, SegmentCore segment) {
        double depth = Math.min(request.k(), MAX_DEPTH);
        return DISTANCES_PER_REJECTED_ROW * depth * segment.ids.size() / Math.max(1, count);
    }

    static SearchResult search(Scorer scorer, int[] listed, SearchRequest request) {
        Collector collector = new Collector();
        collector.reset(request);
        Rows rows = scorer.rows();
        Prefetcher prefetcher = new Prefetcher();
        int[] block = new int[Scorer.BLOCK];
        for (int from = 0; from < listed.length; from += block.length) {
            int count = Math.min(block.length, listed.length - from);
            System.arraycopy(listed, from, block, 0, count);
            if (!rows.isSparse()) {
                prefetcher.fetch(rows.data(), rows.rowBytes(), block, count);
            }
            collector.offerAll(scorer, block, count);
        }
        return SearchResult.of(collector);
    }
}
