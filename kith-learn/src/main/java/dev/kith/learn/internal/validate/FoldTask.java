package dev.kith.learn.internal.validate;

import dev.kith.learn.Dataset;
import dev.kith.learn.Scaling;
import dev.kith.learn.internal.train.ParameterGrid;
import java.util.List;
import java.util.function.Supplier;

/**
 * One fit and one search: trains on some rows of the dataset, and predicts others for the cells of some grids.
 *
 * @param test what {@code rows} refers to, which may be the dataset itself
 * @param passes all under the same scaling
 * @param hidesSelf whether the rows are the training rows, and each is left out of its own neighbourhood
 */
record FoldTask(int[] training, Dataset test, int[] rows, List<Pass> passes, boolean hidesSelf) {
    /** A grid, and what takes its predictions. {@code forks} gives the recorders that are merged into {@code total}. */
    record Pass(ParameterGrid grid, Recorder total, Supplier<Recorder> forks) {
        Pass(ParameterGrid grid, Recorder total) {
            this(grid, total, total::fork);
        }
    }

    FoldTask(int[] training, Dataset test, int[] rows, Pass pass) {
        this(training, test, rows, List.of(pass), false);
    }

    Scaling scaling() {
        return passes.getFirst().grid.scaling();
    }

    int largestK() {
        return Math.min(
                training.length,
                passes.stream().mapToInt(pass -> pass.grid.largestK()).max().orElseThrow());
    }

    /** An empty recorder for each pass. */
    List<Recorder> fork() {
        return passes.stream().map(pass -> pass.forks.get()).toList();
    }
}
