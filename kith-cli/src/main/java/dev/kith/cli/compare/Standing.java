package dev.kith.cli.compare;

import dev.kith.Method;
import java.util.List;

/**
 * How one method did.
 *
 * @param method the method as it was asked for
 * @param bytes the size of the index, with its rows
 * @param curve rising efforts, or one point for an exact method
 * @param chosen the least effort that met the target, or else the best recall
 */
record Standing(
        Method method, double buildSeconds, long bytes, List<Point> curve, Point chosen, Stopwatch.Latency latency) {
    /**
     * A method at one effort, which is 0 for an exact one.
     *
     * @param quality the score of its predictions, or NaN
     * @param throughput queries a second in batches
     */
    record Point(int effort, double recall, double quality, double throughput) {}
}
