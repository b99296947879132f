package dev.kith.learn.internal.validate;

import dev.kith.learn.Measure;
import dev.kith.learn.Values;
import dev.kith.learn.internal.vote.RunningMean;
import java.util.Arrays;
import java.util.stream.IntStream;

/** Judges means. A card holds the total weight, and then for each target two moments of the truth and two errors. */
final class ValueScores extends ScoreAccumulator {
    private static final int WEIGHT = 0;
    private static final int SUM = 1;
    private static final int SQUARES = 2;
    private static final int SQUARED_ERROR = 3;
    private static final int ABSOLUTE_ERROR = 4;
    private static final int PER_TARGET = 4;

    /** A variance below this share of the mean square is the rounding error of a constant. */
    private static final double ROUNDING = 1e-13;

    private final Values known;
    private final Values truth;
    private final RunningMean[] means;

    /** A row of the truth from which moments are taken, so that a large offset in a target does not cancel. */
    private final int origin;

    ValueScores(Values known, Values truth) {
        this.known = known;
        this.truth = truth;
        this.means = new RunningMean[known.width()];
        Arrays.setAll(means, _ -> new RunningMean());
        this.origin = IntStream.range(0, truth.size())
                .filter(row -> !truth.isMissing(row))
                .findFirst()
                .orElseThrow();
    }

    @Override
    void clear() {
        for (RunningMean mean : means) {
            mean.clear();
        }
    }

    @Override
    void add(int row, double weight) {
        for (int target = 0; target < means.length; target++) {
            means[target].add(known.get(row, target), weight);
        }
    }

    @Override
    boolean isEmpty() {
        return means[0].isEmpty();
    }

    @Override
    double prediction(int target) {
        return means[target].value();
    }

    @Override
    double[] newCard() {
        return new double[1 + PER_TARGET * means.length];
    }

    @Override
    void grade(int row, double weight, double[] card) {
        card[WEIGHT] += weight;
        for (int target = 0, start = 0; target < means.length; target++, start += PER_TARGET) {
            double gap = truth.get(row, target) - truth.get(origin, target);
            double error = truth.get(row, target) - prediction(target);
            card[start + SUM] += weight * gap;
            card[start + SQUARES] += weight * gap * gap;
            card[start + SQUARED_ERROR] += weight * error * error;
            card[start + ABSOLUTE_ERROR] += weight * Math.abs(error);
        }
    }

    @Override
    double measure(double[] card, Measure measure) {
        RunningMean mean = new RunningMean();
        for (int start = 0; start < PER_TARGET * means.length; start += PER_TARGET) {
            double value = switch (measure.check(truth)) {
                case RMSE -> Math.sqrt(card[start + SQUARED_ERROR] / card[WEIGHT]);
                case MAE -> card[start + ABSOLUTE_ERROR] / card[WEIGHT];
                default -> explained(card, start);
            };
            mean.add(value, 1);
        }
        return mean.value();
    }

    /** R², which for a constant truth is 1 if the predictions are right and otherwise 0. */
    private static double explained(double[] card, int start) {
        double variation = card[start + SQUARES] - card[start + SUM] * card[start + SUM] / card[WEIGHT];
        if (variation <= ROUNDING * card[start + SQUARES]) {
            return card[start + SQUARED_ERROR] == 0 ? 1 : 0;
        }
        return 1 - card[start + SQUARED_ERROR] / variation;
    }
}
