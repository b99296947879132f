package dev.kith.internal.codec;

import dev.kith.internal.store.Sections;

/** Lists of rows, each row as a code of its residual from the list's centroid. */
public interface ListCodes {
    ListScorer scorer();

    /** Whether a list is scanned faster for several queries at once than for each in turn. */
    boolean sharesScans();

    /** How many times its noise an estimate may be past the k-th and still be re-ranked, at a multiple of the default effort. */
    double deviations(double thoroughness);

    void save(Sections sections);
}
