package dev.kith.learn;

import java.util.List;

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

    /** Where the scored rows came from. */
    Source source();

    /** The score by the measure that the learner chooses by. */
    Score score();

    /** The score by any measure that suits the targets. */
    Score score(Measure measure);

    /** The score of always predicting the training rows' commonest class, or their mean. */
    Score baseline(Measure measure);

    /** The numbers of the scored rows, in ascending order. */
    int[] rows();

    /** The targets of the dataset that {@link #rows} refers to. */
    Targets truth();

    /** The class given to the i-th of the {@link #rows}, as its place in the classes of {@link #truth}. */
    int predictedClass(int i);

    /** One target's prediction for the i-th of the {@link #rows}. */
    double predictedValue(int i, int target);

    /** The number of rows without a prediction, because no neighbour within the radius had any weight. */
    int unanswered();

    /** The cells of the confusion matrix that are not 0, row by row. There are none for numeric targets. */
    List<Confusion> confusion();
}
