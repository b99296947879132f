package dev.kith.learn;

import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * How well a learner predicts rows that had no part in fitting or in choosing. A row for which there was no prediction
 * is scored as if it had got the baseline's.
 */
public final class Assessment {
    private static final int MODEL = 0;
    private static final int BASELINE = 1;

    /** Where the scored rows came from. */
    public enum Source {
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
    public record Confusion(int actual, int predicted, int rows) {}

    private final Source source;
    private final Measure measure;
    private final Targets truth;
    private final int[] rows;
    private final Scoreboard board;
    private final int width;
    private final double[] predictions;
    private int unanswered;

    /** An empty assessment of rows in ascending order, with a board of two cells, to be filled by its {@link #listener}. */
    Assessment(Source source, Measure measure, Targets truth, int[] rows, Scoreboard board) {
        this.source = source;
        this.measure = measure;
        this.truth = truth;
        this.rows = rows;
        this.board = board;
        this.width = truth instanceof Values values ? values.width() : 1;
        this.predictions = new double[Math.multiplyExact(rows.length, width)];
    }

    /** Where the scored rows came from. */
    public Source source() {
        return source;
    }

    /** The score by the measure that the learner chooses by. */
    public Score score() {
        return score(measure);
    }

    /** The score by any measure that suits the targets. */
    public Score score(Measure measure) {
        return board.score(MODEL, measure);
    }

    /** The score of always predicting the training rows' commonest class, or their mean. */
    public Score baseline(Measure measure) {
        return board.score(BASELINE, measure);
    }

    /** The numbers of the scored rows, in ascending order. */
    public int[] rows() {
        return rows.clone();
    }

    /** The targets of the dataset that {@link #rows} refers to. */
    public Targets truth() {
        return truth;
    }

    /** The class given to the i-th of the {@link #rows}, as its place in the classes of {@link #truth}. */
    public int predictedClass(int i) {
        return (int) predictions[i];
    }

    /** One target's prediction for the i-th of the {@link #rows}. */
    public double predictedValue(int i, int target) {
        return predictions[i * width + target];
    }

    /** The number of rows without a prediction, because no neighbour within the radius had any weight. */
    public int unanswered() {
        return unanswered;
    }

    /** The cells of the confusion matrix that are not 0, row by row. There are none for numeric targets. */
    public List<Confusion> confusion() {
        Map<Confusion, Integer> counts = new HashMap<>();
        if (truth instanceof Labels<?> labels) {
            for (int i = 0; i < rows.length; i++) {
                counts.merge(new Confusion(labels.code(rows[i]), predictedClass(i), 0), 1, Integer::sum);
            }
        }
        return counts.entrySet().stream()
                .map(cell -> new Confusion(cell.getKey().actual, cell.getKey().predicted, cell.getValue()))
                .sorted(Comparator.comparingInt(Confusion::actual).thenComparingInt(Confusion::predicted))
                .toList();
    }

    /** Listens to an examination of a single choice. */
    Examiner.Listener listener() {
        return (row, _, judge, baseline) -> {
            board.hear(row, MODEL, judge, baseline);
            board.hear(row, BASELINE, baseline, baseline);
            unanswered += judge.equals(baseline) ? 1 : 0;
            int start = Arrays.binarySearch(rows, row) * width;
            for (int target = 0; target < width; target++) {
                predictions[start + target] = judge.prediction(target);
            }
        };
    }
}
