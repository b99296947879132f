package dev.kith.learn.compare;

import dev.kith.Neighbors;
import dev.kith.learn.Measure;
import dev.kith.learn.Targets;
import dev.kith.learn.internal.train.DatasetChecks;
import dev.kith.learn.internal.validate.ScoreAccumulator;
import java.util.List;

/**
 * Predicts the queries' targets from their neighbours with equal weights, and scores that.
 *
 * @param ofRows the targets of the indexed rows, with none missing
 * @param ofQueries the targets of the queries, of the same kind
 */
record PredictionScorer(Targets ofRows, Targets ofQueries) {
    /** Accuracy for classes, and R² for numbers. */
    Measure measure() {
        return Measure.of(ofRows).getFirst();
    }

    /** The score of the predictions from each query's neighbours. */
    double score(List<Neighbors> found) {
        return ScoreAccumulator.score(ofRows, DatasetChecks.aligned(ofQueries, ofRows), found, measure());
    }
}
