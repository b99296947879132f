package dev.kith.learn;

import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * How well a learner predicts rows that had no part in fitting or in choosing. A row for which there was no prediction
 * is scored as if it had got the baseline's.
 */
public interface Assessment {
    /** Where the scored rows came from. */
    enum Source {
        /** Plain cross-validation, since nothing had to be chosen. */
        FOLDS,
        /** Cross-validation in which each fold is predicted with a choice made among the other folds alone. */
        NESTED_FOLDS,
        /** Rows outside the sample on which the choice was made, predicted from all the remaining rows. */
        HELD_OUT_ROWS,
        /** A separate dataset. */
        TEST_DATA
    }

    /**
     * One cell of the confusion matrix.
     *
     * @param actual the place of the rows' own class in the classes of {@link #truth}
     * @param predicted the place of the class that they were given
     * @param rows how many such rows there are
     */
    record Confusion(int actual, int predicted, int rows) {}

    /**
     * How one class fared over all the scored rows.
     *
     * @param label its place in the classes of {@link #truth}
     * @param support the number of its rows, or their weight
     * @param precision the share of the rows given it that are its own; NaN if none was given it
     * @param recall the share of its rows that were given it; NaN if it has none
     */
    record ClassScore(int label, double support, double precision, double recall) {}

    /**
     * Some rows that got about the same probability.
     *
     * @param probability their mean probability
     * @param frequency the share of them for which it came true
     * @param rows how many they are
     */
    record CalibrationBin(double probability, double frequency, int rows) {}

    /** Where the scored rows came from. */
    Source source();

    /** The score by the learner's measure, which by default is accuracy or R². */
    Score score();

    /** The score by any measure that suits the targets. */
    Score score(Measure measure);

    /**
     * Where the score on so many new rows will lie. With very many, it is a confidence interval of the true score.
     *
     * @throws IllegalArgumentException if the measure does not suit the targets, or the rows are fewer than 1
     */
    ScoreInterval interval(Measure measure, int newRows);

    /** The interval for as many new rows as one of five folds holds, which is a usual test set. */
    default ScoreInterval interval(Measure measure) {
        return interval(measure, Math.ceilDiv(rows().length, 5));
    }

    /** The score of always predicting the training rows' commonest class, or their mean. */
    Score baseline(Measure measure);

    /** The numbers of the scored rows, in ascending order. */
    int[] rows();

    /** The targets of the dataset that {@link #rows} refers to. */
    Targets truth();

    /** The class given to the i-th of the {@link #rows}, as its place in the classes of {@link #truth}. */
    int predictedClass(int i);

    /**
     * The probability of a class for the i-th of the {@link #rows}. With more than {@link Measure#MAX_RANKED_CLASSES}
     * classes, it is NaN for all but the predicted one.
     */
    double probability(int i, int label);

    /** One target's prediction for the i-th of the {@link #rows}. */
    double predictedValue(int i, int target);

    /** The number of rows without a prediction, because no neighbour within the radius had any weight. */
    int unanswered();

    /** Each class's precision and recall. There are none for numeric targets. */
    List<ClassScore> classScores();

    /**
     * The ROC curve of one class against the rest.
     *
     * @throws IllegalArgumentException if {@link Measure#AUC} does not suit the targets
     */
    RocCurve roc(int label);

    /**
     * Up to ten bins of about equally many rows, by the probability of the second of two classes, or else of the
     * predicted one. There are none for numeric targets.
     */
    List<CalibrationBin> calibration();

    /** Whether the model is clearly ahead of the baseline, in its score or, for classes, in its probabilities. */
    default boolean beatsBaseline() {
        return Stream.of(score().measure(), truth() instanceof Labels ? Measure.BRIER : Measure.R2)
                .anyMatch(measure -> score(measure).isClearlyAhead(baseline(measure)));
    }

    /** The cells of the confusion matrix that are not 0, row by row. There are none for numeric targets. */
    default List<Confusion> confusion() {
        if (!(truth() instanceof Labels<?> labels)) {
            return List.of();
        }
        int[] rows = rows();
        long classes = labels.classes().size();
        Map<Long, Integer> counts = new TreeMap<>();
        for (int i = 0; i < rows.length; i++) {
            counts.merge(labels.code(rows[i]) * classes + predictedClass(i), 1, Integer::sum);
        }
        return counts.entrySet().stream()
                .map(cell -> new Confusion(
                        (int) (cell.getKey() / classes), (int) (cell.getKey() % classes), cell.getValue()))
                .toList();
    }
}
