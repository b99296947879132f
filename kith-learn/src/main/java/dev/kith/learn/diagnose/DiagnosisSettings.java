package dev.kith.learn.diagnose;

import dev.kith.Index;
import dev.kith.Query;
import dev.kith.Vectors;
import dev.kith.internal.exec.Workers;
import dev.kith.learn.Scaling;
import java.util.Optional;

/**
 * The settings of one examination.
 *
 * @param scaling the one that was asked for, if any
 * @param sample the most rows to measure on, or 0 for as many as are affordable
 */
record DiagnosisSettings(
        MeasuredMetric metric, int k, Optional<Scaling> scaling, int sample, long seed, Workers workers) {
    /** Finding each sampled row's neighbours may cost about this many multiplications. */
    private static final double BUDGET = 4e9;

    private static final int MIN_SAMPLE = 2_000;
    private static final int MAX_SAMPLE = 20_000;
    private static final int SAMPLE_STEP = 500;

    /** The rows to sample from a table of this width. */
    int sampleSize(int dimensions) {
        long affordable = Math.round(Math.sqrt(BUDGET / dimensions) / SAMPLE_STEP) * SAMPLE_STEP;
        return sample > 0 ? sample : Math.clamp(affordable, MIN_SAMPLE, MAX_SAMPLE);
    }

    /** An exact index by the user's metric. */
    Index index(Vectors rows, long expectedQueries) {
        return Index.builder()
                .metric(metric.searched())
                .threads(workers.threads())
                .progress(workers.listener()::report)
                .expectedQueries(expectedQueries)
                .build(rows);
    }

    /** Refuses rows that an index would, before scaling hides their faults. */
    void checkRows(Vectors rows) {
        index(rows, 1).close();
    }

    /** Refuses queries that a search of the rows would, before sampling renumbers them. */
    void checkQueries(Vectors queries, Vectors rows) {
        try (Index first = index(rows.slice(0, 1), 1)) {
            var _ = first.searchAll(queries, Query.nearest(1));
        }
    }
}
