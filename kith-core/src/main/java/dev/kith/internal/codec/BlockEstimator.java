package dev.kith.internal.codec;

/**
 * Estimates the squared distances from all the queries of a batch to one block of rows after another, each within a
 * proven error. The block is prepared as it comes, so nothing is stored. Not thread-safe.
 */
public interface BlockEstimator {
    /** Takes the estimates for one query, and may overwrite them. */
    interface Sink {
        /**
         * Takes a multiple of 16 estimates, of which those past the last row are infinite.
         *
         * @param error the root of an estimate is at most this much more than the distance between the points
         */
        void accept(int query, float[] squares, int count, double error);
    }

    /** Estimates {@code count} points, at most {@link Estimates#CAPACITY}, for each query in turn. */
    void estimate(float[] rows, int count, Sink sink);

    /** The modelled time of one row for one query. */
    double nanos();
}
