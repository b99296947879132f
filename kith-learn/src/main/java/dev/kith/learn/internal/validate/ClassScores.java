package dev.kith.learn.internal.validate;

import dev.kith.learn.Assessment;
import dev.kith.learn.Labels;
import dev.kith.learn.Measure;
import dev.kith.learn.RocCurve;
import dev.kith.learn.internal.vote.ClassEstimator;
import dev.kith.learn.internal.vote.Estimator;
import dev.kith.learn.internal.vote.RunningMean;
import dev.kith.learn.internal.vote.VoteCounter;
import java.util.List;
import java.util.Objects;
import java.util.function.IntToDoubleFunction;
import org.jspecify.annotations.Nullable;

/** Scores predictions of classes. The sums that only some measures need are kept only for those. */
final class ClassScores extends ScoreAccumulator {
    private static final double MIN_PROBABILITY = Math.ulp(1.0);

    /** Keeps the order of the probabilities, and so the AUC, even where the neighbours tell nothing. */
    private static final double MIN_CONFIDENCE = 0.02;

    private final Labels<?> truth;
    private final boolean keepsLogLoss;
    private final @Nullable RankedRows ranked;

    /** For each class, the weight that is in it, that was given it, and both. */
    private final double[] actual;

    private final double[] predicted;
    private final double[] right;

    private int rows;
    private double weight;
    private double allRight;
    private double logLoss;
    private double squaredError;

    /** The sums of a regression through 0 of (truth - prior) on (probabilities - prior). */
    private double covariation;

    private double variation;

    ClassScores(Labels<?> truth, List<Measure> measures) {
        this.truth = truth;
        this.keepsLogLoss = measures.contains(Measure.LOG_LOSS);
        this.ranked =
                measures.contains(Measure.AUC) ? new RankedRows(truth.classes().size()) : null;
        int classes = measures.contains(Measure.F1) || measures.contains(Measure.BALANCED_ACCURACY)
                ? truth.classes().size()
                : 0;
        this.actual = new double[classes];
        this.predicted = new double[classes];
        this.right = new double[classes];
    }

    @Override
    void add(int row, double rowWeight, Estimator prediction, Estimator baseline) {
        VoteCounter shares = ((ClassEstimator) prediction).shares();
        VoteCounter prior = ((ClassEstimator) baseline).shares();
        int label = truth.code(row);
        int winner = ((ClassEstimator) prediction).winner();
        double share = shares.share(label);
        double squares = shares.sumOfSquares();
        double overlap = 0;
        for (int place = 0; place < shares.size(); place++) {
            overlap += shares.shareAt(place) * prior.share(shares.labelAt(place));
        }
        rows++;
        weight += rowWeight;
        allRight += winner == label ? rowWeight : 0;
        squaredError += rowWeight * (squares - 2 * share + 1);
        covariation += rowWeight * (share - overlap - prior.share(label) + prior.sumOfSquares());
        variation += rowWeight * (squares - 2 * overlap + prior.sumOfSquares());
        if (keepsLogLoss) {
            logLoss -= rowWeight * Math.log(Math.max(MIN_PROBABILITY, share));
        }
        if (actual.length > 0) {
            actual[label] += rowWeight;
            predicted[winner] += rowWeight;
            right[label] += winner == label ? rowWeight : 0;
        }
        if (ranked != null) {
            ranked.add(label, rowWeight, shares);
        }
    }

    @Override
    void merge(ScoreAccumulator accumulator) {
        ClassScores other = (ClassScores) accumulator;
        rows += other.rows;
        weight += other.weight;
        allRight += other.allRight;
        logLoss += other.logLoss;
        squaredError += other.squaredError;
        covariation += other.covariation;
        variation += other.variation;
        for (int label = 0; label < actual.length; label++) {
            actual[label] += other.actual[label];
            predicted[label] += other.predicted[label];
            right[label] += other.right[label];
        }
        if (ranked != null && other.ranked != null) {
            ranked.addAll(other.ranked);
        }
    }

    @Override
    double measure(Measure measure) {
        return switch (measure.check(truth)) {
            case BALANCED_ACCURACY -> meanOverClasses(label -> right[label] / actual[label]);
            case F1 -> meanOverClasses(label -> 2 * right[label] / (actual[label] + predicted[label]));
            case LOG_LOSS -> logLoss / weight;
            case BRIER -> Math.max(0, squaredError) / weight / (truth.classes().size() == 2 ? 2 : 1);
            case AUC ->
                truth.classes().size() == 2
                        ? roc(1).area()
                        : meanOverClasses(label -> roc(label).area());
            default -> allRight / weight;
        };
    }

    /**
     * The part of the probabilities that, mixed with the prior, would have given the least Brier score. It stays below
     * 1, so that no class that training saw has the probability 0.
     */
    double bestConfidence() {
        double slope = variation > 0 ? covariation / variation : 1;
        return Math.clamp(slope, MIN_CONFIDENCE, Math.max(MIN_CONFIDENCE, rows / (rows + 1.0)));
    }

    Assessment.ClassScore ofClass(int label) {
        return new Assessment.ClassScore(
                label, actual[label], right[label] / predicted[label], right[label] / actual[label]);
    }

    RocCurve roc(int label) {
        return Objects.requireNonNull(ranked).roc(label);
    }

    /** Leaves out the classes for which the figure is not defined. */
    private double meanOverClasses(IntToDoubleFunction figure) {
        RunningMean mean = new RunningMean();
        for (int label = 0; label < truth.classes().size(); label++) {
            double value = figure.applyAsDouble(label);
            if (!Double.isNaN(value)) {
                mean.add(value, 1);
            }
        }
        return mean.value();
    }
}
