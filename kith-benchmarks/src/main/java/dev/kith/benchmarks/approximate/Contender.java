package dev.kith.benchmarks.approximate;

/** An index over a data set, with one knob that trades speed for recall. */
interface Contender {
    /** The neighbours that every search asks for. */
    int K = 10;

    /** The ids that it finds for the set's first queries: K for each, one query after another. */
    int[] search(int queries, int effort);
}
