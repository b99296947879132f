package dev.kith.internal.codec;

/** Estimates the squared distances from queries to the coded rows of one inverted list. Not thread-safe. */
public interface ListScorer {
    /** Takes estimates, a stretch of one list for one query at a time. */
    interface Sink {
        void accept(int query, Estimates estimates);
    }

    /** Scans a list for the points that {@code queries} names from {@code from} up to {@code to}. */
    void scan(int list, float[] points, int[] queries, int from, int to, Sink sink);

    /** How many more candidates are needed, for each that is kept, where a filter rejects all of the nearest rows. */
    float spareIfAllRejected();

    /** The row at a position of the lists. */
    int row(int position);
}
