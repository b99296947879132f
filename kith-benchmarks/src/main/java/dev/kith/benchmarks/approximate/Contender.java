package dev.kith.benchmarks.approximate;

import org.jspecify.annotations.Nullable;

/** An index over a data set, with one knob that trades speed for recall. */
interface Contender {
    /** The ids that it finds for the set's first queries, one query per call: k for each, one query after another. */
    int[] search(int queries, int k, int effort);

    /** The same in one call, or null if the library has no such call. */
    default int @Nullable [] searchBatch(int queries, int k, int effort) {
        return null;
    }
}
