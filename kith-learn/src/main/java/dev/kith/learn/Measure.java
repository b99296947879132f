package dev.kith.learn;

import java.util.Arrays;
import java.util.List;
import java.util.Locale;

/** A way to score predictions. With several numeric targets, a measure is the mean of each one's. */
public enum Measure {
    /** The share of rows that got their class. */
    ACCURACY,
    /** The mean over the classes of the share of their rows that got it. */
    BALANCED_ACCURACY,
    /** The mean over the classes of the harmonic mean of precision and recall. */
    F1,
    /** The mean of minus the logarithm of the true class's probability, taken as at least 2^-52. */
    LOG_LOSS,

    /** The mean squared distance of the probabilities from the true class's 1 and the others' 0, halved for two classes. */
    BRIER,

    /** The area under the ROC curve. With more than two classes, it is the mean of each one's against the rest. */
    AUC,

    /** The share of the targets' variance that the predictions explain. */
    R2,
    /** The root of the mean squared error. */
    RMSE,
    /** The mean absolute error. */
    MAE;

    /** The most classes for which every probability of every scored row is kept, as the AUC needs. */
    public static final int MAX_RANKED_CLASSES = 50;

    /** The measures that apply to some targets. */
    public static List<Measure> of(Targets targets) {
        if (!(targets instanceof Labels<?> labels)) {
            return List.of(R2, RMSE, MAE);
        }
        return labels.classes().size() <= MAX_RANKED_CLASSES
                ? List.of(ACCURACY, BALANCED_ACCURACY, F1, LOG_LOSS, BRIER, AUC)
                : List.of(ACCURACY, BALANCED_ACCURACY, F1, LOG_LOSS, BRIER);
    }

    /** Reads a name in any letter case, such as {@code balanced-accuracy}. */
    public static Measure parse(String text) {
        for (Measure measure : values()) {
            if (measure.name().equalsIgnoreCase(text.strip().replace('-', '_'))) {
                return measure;
            }
        }
        throw new IllegalArgumentException(
                "there is no measure '" + text + "'; choose from " + names(Arrays.asList(values())));
    }

    /** Whether less is better. */
    public boolean isLoss() {
        return this == LOG_LOSS || this == BRIER || this == RMSE || this == MAE;
    }

    /** The name, which {@link #parse} reads back. */
    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }

    /** By how much one value is better than another. */
    double lead(double value, double other) {
        return isLoss() ? other - value : value - other;
    }

    /** This measure, unless it cannot score such targets. */
    public Measure check(Targets targets) {
        if (!of(targets).contains(this)) {
            throw new IllegalArgumentException(this + " does not score "
                    + (targets instanceof Values
                            ? "regression"
                            : this == AUC ? "more than " + MAX_RANKED_CLASSES + " classes" : "classification")
                    + "; choose from "
                    + names(of(targets)));
        }
        return this;
    }

    private static String names(List<Measure> measures) {
        return String.join(", ", measures.stream().map(Measure::toString).toList());
    }
}
