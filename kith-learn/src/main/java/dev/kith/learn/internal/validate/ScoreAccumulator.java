package dev.kith.learn.internal.validate;

import dev.kith.Neighbors;
import dev.kith.learn.Choice;
import dev.kith.learn.Labels;
import dev.kith.learn.Measure;
import dev.kith.learn.Targets;
import dev.kith.learn.Values;
import dev.kith.learn.Weighting;
import dev.kith.learn.internal.vote.Estimator;
import dev.kith.learn.internal.vote.PointRows;
import dev.kith.learn.internal.vote.PointTargets;
import java.util.List;
import java.util.stream.IntStream;

/** Sums over scored rows, from which the measures follow. Accumulators merge by addition. Not thread-safe. */
public abstract sealed class ScoreAccumulator permits ClassScores, ValueScores {
    /** An empty accumulator for some of the measures that suit the targets. */
    static ScoreAccumulator of(Targets truth, List<Measure> measures) {
        return switch (truth) {
            case Labels<?> labels -> new ClassScores(labels, measures);
            case Values values -> new ValueScores(values);
        };
    }

    /** The score of predicting each row of {@code truth} from its neighbours among {@code known}, with equal weights. */
    public static double score(Targets known, Targets truth, List<Neighbors> found, Measure measure) {
        PointRows members = PointRows.separate(IntStream.range(0, known.size()).toArray(), null);
        Estimator estimator = Estimator.of(members, PointTargets.of(known, members), new double[0], null);
        Estimator baseline = Estimator.baseline(known, members.rows(), null);
        ScoreAccumulator scores = of(truth, List.of(measure));
        for (int query = 0; query < found.size(); query++) {
            estimator.load(found.get(query), new double[0], true);
            estimator.start(Weighting.UNIFORM);
            estimator.extendTo(Choice.ALL);
            estimator.conclude(0, 1);
            scores.add(query, 1, estimator.isEmpty() ? baseline : estimator, baseline);
        }
        return scores.measure(measure);
    }

    /** Scores a prediction for a row of the truth. */
    abstract void add(int row, double weight, Estimator prediction, Estimator baseline);

    abstract void merge(ScoreAccumulator other);

    /** The value of a measure, which is NaN if these rows do not define it. */
    abstract double measure(Measure measure);
}
