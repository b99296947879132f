package dev.kith.learn.internal.validate;

import dev.kith.learn.Labels;
import dev.kith.learn.Measure;
import dev.kith.learn.internal.vote.RunningMean;
import dev.kith.learn.internal.vote.VoteCounter;

/** Judges votes. A card holds the log loss, and then for each class the weight that is in it, given it, and both. */
final class ClassScores extends ScoreAccumulator {
    private static final double MIN_PROBABILITY = Math.ulp(1.0);
    private static final int LOSS = 0;
    private static final int ACTUAL = 1;
    private static final int PREDICTED = 2;
    private static final int RIGHT = 3;
    private static final int PER_CLASS = 3;

    private final Labels<?> known;
    private final Labels<?> truth;
    private final int classCount;
    private final VoteCounter tally;

    /** The classes of {@code truth} begin with those of {@code known}. */
    ClassScores(Labels<?> known, Labels<?> truth) {
        this.known = known;
        this.truth = truth;
        this.classCount = truth.classes().size();
        this.tally = new VoteCounter(classCount);
    }

    @Override
    void clear() {
        tally.clear();
    }

    @Override
    void add(int row, double weight) {
        tally.add(known.code(row), weight);
    }

    @Override
    boolean isEmpty() {
        return tally.isEmpty();
    }

    @Override
    double prediction(int target) {
        return tally.leader();
    }

    @Override
    double[] newCard() {
        return new double[1 + PER_CLASS * classCount];
    }

    @Override
    void grade(int row, double weight, double[] card) {
        int actual = truth.code(row);
        card[LOSS] -= weight * Math.log(Math.max(MIN_PROBABILITY, tally.share(actual)));
        card[ACTUAL + PER_CLASS * actual] += weight;
        card[PREDICTED + PER_CLASS * tally.leader()] += weight;
        card[RIGHT + PER_CLASS * actual] += tally.leader() == actual ? weight : 0;
    }

    @Override
    double measure(double[] card, Measure measure) {
        double all = 0;
        double right = 0;
        RunningMean recall = new RunningMean();
        RunningMean f1 = new RunningMean();
        for (int start = 0; start < PER_CLASS * classCount; start += PER_CLASS) {
            double actual = card[start + ACTUAL];
            double actualOrPredicted = actual + card[start + PREDICTED];
            all += actual;
            right += card[start + RIGHT];
            if (actual > 0) {
                recall.add(card[start + RIGHT] / actual, 1);
            }
            if (actualOrPredicted > 0) {
                f1.add(2 * card[start + RIGHT] / actualOrPredicted, 1);
            }
        }
        return switch (measure.check(truth)) {
            case BALANCED_ACCURACY -> recall.value();
            case F1 -> f1.value();
            case LOG_LOSS -> card[LOSS] / all;
            default -> right / all;
        };
    }
}
