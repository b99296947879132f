package dev.kith.internal.engine;

import dev.kith.internal.exec.Workers;
import dev.kith.internal.metric.Distance;

/**
 * All that a method needs to build an engine, beside the rows.
 *
 * @param expectedQueries about how many queries the engine will answer, which limits what is worth preparing
 */
public record BuildContext(Distance distance, MethodSpec spec, long seed, long expectedQueries, Workers workers) {
    public BuildContext withDistance(Distance distance) {
        return new BuildContext(distance, spec, seed, expectedQueries, workers);
    }

    public BuildContext withSpec(MethodSpec spec) {
        return new BuildContext(distance, spec, seed, expectedQueries, workers);
    }
}
