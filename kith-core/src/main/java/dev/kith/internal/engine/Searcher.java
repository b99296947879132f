package dev.kith.internal.engine;

import dev.kith.internal.collect.Collector;

/**
 * One thread's scratch space for searching an {@link Engine}. It offers rows with their true distances. An approximate
 * searcher may miss rows, and may even offer fewer than k where k qualify.
 */
public interface Searcher {
    /** Answers the request that the collector was reset to. */
    void search(double[] query, Collector collector);

    /**
     * Whether the search that has just ended was too shallow for this query to get a recall, as far as the method can
     * tell. It is then repeated with more effort.
     */
    default boolean fellShort(Collector found, double recall) {
        return false;
    }

    /** Answers a chunk of queries, each as {@link #search} would. Methods that share work between them override this. */
    default void searchAll(QueryChunk chunk) {
        for (int i = 0; i < chunk.size(); i++) {
            search(chunk.query(i, 0), chunk.open(0));
            chunk.close(i, 0);
        }
    }
}
