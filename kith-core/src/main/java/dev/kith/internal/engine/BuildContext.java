package dev.kith.internal.engine;

import dev.kith.internal.exec.Workers;
import dev.kith.internal.linalg.Sampling;
import dev.kith.internal.metric.Distance;

/**
 * All that a method needs to build an engine, beside the rows.
 *
 * @param expectedQueries about how many queries the engine will answer, which limits what is worth preparing
 * @param mayDefer whether preparation that a short job might not repay may wait until its searches show that it does
 */
public record BuildContext(
        Distance distance, MethodSpec spec, long seed, long expectedQueries, boolean mayDefer, Workers workers) {
    /** Enough for a standard error of about 0.003 at a recall of 0.95. */
    private static final int CALIBRATION_QUERIES = 1000;

    /** For an engine that is complete when it is built. */
    public BuildContext(Distance distance, MethodSpec spec, long seed, long expectedQueries, Workers workers) {
        this(distance, spec, seed, expectedQueries, false, workers);
    }

    /** The rows that serve as queries if a recall is calibrated on a table of this size. */
    public int[] calibrationRows(int size) {
        return Sampling.stratified(size, CALIBRATION_QUERIES, ~seed);
    }

    public BuildContext withDistance(Distance distance) {
        return new BuildContext(distance, spec, seed, expectedQueries, mayDefer, workers);
    }

    /** For doing, on other threads, what was deferred. */
    public BuildContext completing(Workers workers) {
        return new BuildContext(distance, spec, seed, expectedQueries, workers);
    }

    public BuildContext withSpec(MethodSpec spec) {
        return new BuildContext(distance, spec, seed, expectedQueries, mayDefer, workers);
    }
}
