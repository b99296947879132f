package dev.kith.learn.internal.validate;

import dev.kith.learn.internal.vote.Estimator;

/** Takes the predictions of the cells of a grid. Each chunk of rows goes to a fork of its own, on any thread. */
interface Recorder {
    /** An empty recorder of the same kind. */
    Recorder fork();

    /** Takes one prediction. {@code baseline} knows only the training targets, and stands in for an empty prediction. */
    void record(int row, int cell, Estimator prediction, Estimator baseline);

    /** Adds what a fork took. Forks are merged in a fixed order, so no sum depends on the threads. */
    void merge(Recorder fork);
}
