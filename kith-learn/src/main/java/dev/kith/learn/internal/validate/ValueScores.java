package dev.kith.learn.internal.validate;

import dev.kith.learn.Measure;
import dev.kith.learn.Values;
import dev.kith.learn.internal.vote.Estimator;
import dev.kith.learn.internal.vote.RunningMean;
import dev.kith.learn.internal.vote.ValueEstimator;

/** Scores predictions of numbers. For each target it sums two moments of the truth, and two errors. */
final class ValueScores extends ScoreAccumulator {
    private static final int ORIGIN = 0;
    private static final int SUM = 1;
    private static final int SQUARES = 2;
    private static final int SQUARED_ERROR = 3;
    private static final int ABSOLUTE_ERROR = 4;
    private static final int PER_TARGET = 5;

    /** A variance below this share of the mean square is the rounding error of a constant. */
    private static final double ROUNDING = 1e-13;

    private final Values truth;

    /** Moments are taken from the first row's target, the origin, so that a large offset does not cancel. */
    private final double[] sums;

    private double weight;

    ValueScores(Values truth) {
        this.truth = truth;
        this.sums = new double[PER_TARGET * truth.width()];
    }

    @Override
    void add(int row, double rowWeight, Estimator prediction, Estimator baseline) {
        for (int target = 0, start = 0; start < sums.length; target++, start += PER_TARGET) {
            double value = truth.get(row, target);
            if (weight == 0) {
                sums[start + ORIGIN] = value;
            }
            double gap = value - sums[start + ORIGIN];
            double error = value - ((ValueEstimator) prediction).value(target);
            sums[start + SUM] += rowWeight * gap;
            sums[start + SQUARES] += rowWeight * gap * gap;
            sums[start + SQUARED_ERROR] += rowWeight * error * error;
            sums[start + ABSOLUTE_ERROR] += rowWeight * Math.abs(error);
        }
        weight += rowWeight;
    }

    @Override
    void merge(ScoreAccumulator accumulator) {
        ValueScores other = (ValueScores) accumulator;
        for (int start = 0; start < sums.length; start += PER_TARGET) {
            if (weight == 0) {
                sums[start + ORIGIN] = other.sums[start + ORIGIN];
            }
            double shift = other.sums[start + ORIGIN] - sums[start + ORIGIN];
            sums[start + SUM] += other.sums[start + SUM] + other.weight * shift;
            sums[start + SQUARES] +=
                    other.sums[start + SQUARES] + shift * (2 * other.sums[start + SUM] + other.weight * shift);
            sums[start + SQUARED_ERROR] += other.sums[start + SQUARED_ERROR];
            sums[start + ABSOLUTE_ERROR] += other.sums[start + ABSOLUTE_ERROR];
        }
        weight += other.weight;
    }

    @Override
    double measure(Measure measure) {
        RunningMean mean = new RunningMean();
        for (int start = 0; start < sums.length; start += PER_TARGET) {
            double value = switch (measure.check(truth)) {
                case RMSE -> Math.sqrt(sums[start + SQUARED_ERROR] / weight);
                case MAE -> sums[start + ABSOLUTE_ERROR] / weight;
                default -> explained(start);
            };
            mean.add(value, 1);
        }
        return mean.value();
    }

    /** R², which for a constant truth is 1 if the predictions are right and otherwise 0. */
    private double explained(int start) {
        double variation = sums[start + SQUARES] - sums[start + SUM] * sums[start + SUM] / weight;
        if (variation <= ROUNDING * sums[start + SQUARES]) {
            return sums[start + SQUARED_ERROR] == 0 ? 1 : 0;
        }
        return 1 - sums[start + SQUARED_ERROR] / variation;
    }
}
