package dev.kith.learn.compare;

import dev.kith.Method;
import dev.kith.Query;
import java.util.List;

/**
 * How one method did in a {@link MethodComparison}.
 *
 * @param method the method as it was asked for
 * @param buildSeconds the time to build its index
 * @param bytes the size of the index, with its rows
 * @param curve rising efforts, or one point for an exact method
 * @param chosen the least effort that met the target, or else the best recall
 * @param latency of single searches at the chosen effort
 */
public record MethodResult(
        Method method, double buildSeconds, long bytes, List<Point> curve, Point chosen, Latency latency) {
    /**
     * A method at one effort.
     *
     * @param effort as in {@link Query#effort}, or 0 for an exact method
     * @param recall the share of the true neighbours that it found
     * @param quality the score of its predictions, or NaN without targets
     * @param throughput queries a second in batches
     */
    public record Point(int effort, double recall, double quality, double throughput) {}

    /**
     * The microseconds of one search on one thread.
     *
     * @param median of all the timed searches
     * @param p99 their 99th percentile
     */
    public record Latency(double median, double p99) {}
}
