package dev.kith.learn.internal.validate;

import dev.kith.Neighbors;
import dev.kith.Progress;
import dev.kith.Query;
import dev.kith.Vectors;
import dev.kith.learn.Dataset;
import dev.kith.learn.Scaling;
import dev.kith.learn.Weighting;
import dev.kith.learn.internal.train.LearnerSettings;
import dev.kith.learn.internal.train.ParameterGrid;
import dev.kith.learn.internal.train.TrainingIndex;
import java.util.Arrays;
import java.util.List;

/**
 * Trains on some rows and predicts others, for all cells of a grid from one search. This is the only place where
 * validation fits anything, and it hands the fitting the training rows alone.
 */
public final class CrossValidator implements AutoCloseable {
    /** Rows are searched in blocks of about this many neighbours, which bounds the memory. */
    private static final int NEIGHBORS_PER_BLOCK = 1 << 22;

    private static final int NUMBERS_PER_BLOCK = 1 << 24;
    private static final int MIN_PER_BLOCK = 512;

    /** Refitting for each row left out costs rows² × columns, and beyond this it would take hours. */
    private static final double MAX_REFITTED_NUMBERS = 1e11;

    private final Dataset data;
    private final LearnerSettings settings;
    private final ScratchMemory trainingMemory = new ScratchMemory();
    private final ScratchMemory testMemory = new ScratchMemory();
    private final String task;
    private final long total;
    private long done;

    /** Receives each prediction while the judge holds it. */
    public interface Listener {
        /** {@code baseline} knows only the training targets, and stands in for a {@code judge} that is empty. */
        void hear(int row, int cell, ScoreAccumulator judge, ScoreAccumulator baseline);
    }

    /** Starts a task of {@code total} searches, as the progress reports will call it. */
    public CrossValidator(Dataset data, LearnerSettings settings, String task, long total) {
        this.data = data;
        this.settings = settings;
        this.task = task;
        this.total = total;
    }

    /** Predicts each fold from the others. */
    public void crossValidate(FoldAssignment partition, Scaling scaling, ParameterGrid grid, Listener listener) {
        int[] rows = partition.rows();
        if (partition.count() == rows.length && fitsNothing(scaling)) {
            examine(rows, data, rows, scaling, grid, true, listener);
            return;
        }
        int columns = data.inputs().columns();
        if (partition.isPooled() && (double) partition.count() * rows.length * columns > MAX_REFITTED_NUMBERS) {
            throw new IllegalArgumentException("fitting on " + rows.length + " rows afresh for each of "
                    + partition.count() + " folds would take too long; use fewer folds or a smaller sample");
        }
        for (int fold = 0; fold < partition.count(); fold++) {
            int held = fold;
            examine(partition.rows(f -> f != held), data, partition.rows(f -> f == held), scaling, grid, listener);
        }
    }

    /** Predicts rows of {@code test}, which may be the dataset itself, from training rows of the dataset. */
    public void examine(
            int[] training, Dataset test, int[] rows, Scaling scaling, ParameterGrid grid, Listener listener) {
        examine(training, test, rows, scaling, grid, false, listener);
    }

    /** Frees the rows of the last fold. */
    @Override
    public void close() {
        trainingMemory.close();
        testMemory.close();
    }

    private void examine(
            int[] training,
            Dataset test,
            int[] rows,
            Scaling scaling,
            ParameterGrid grid,
            boolean hideSelf,
            Listener listener) {
        TrainingIndex reference =
                TrainingIndex.fit(data, training, scaling, settings, rows.length, trainingMemory, Progress.NONE);
        ScoreAccumulator judge = ScoreAccumulator.of(data.targets(), test.targets());
        ScoreAccumulator baseline = ScoreAccumulator.of(data.targets(), test.targets());
        Arrays.stream(training).forEach(row -> baseline.add(row, data.weight(row)));
        int k = Math.min(grid.largestK(), training.length);
        Query query = TrainingIndex.query(hideSelf ? k + 1 : k, settings.radius)
                .progress((_, searched, _) -> settings.progress.report(task, done + searched, total));
        int most = Math.min(
                NEIGHBORS_PER_BLOCK / k, NUMBERS_PER_BLOCK / reference.index().dimensions());
        int blockSize = Math.ceilDiv(rows.length, Math.ceilDiv(rows.length, Math.max(MIN_PER_BLOCK, most)));
        for (int from = 0; from < rows.length; from += blockSize) {
            int[] block = Arrays.copyOfRange(rows, from, Math.min(rows.length, from + blockSize));
            Vectors points = reference.pipeline().apply(test.inputs(), block, testMemory);
            List<Neighbors> found = reference.index().searchAll(points, query);
            for (int i = 0; i < block.length; i++) {
                Neighbors near = hideSelf ? found.get(i).without(from + i, k) : found.get(i);
                sweep(near, block[i], reference, grid, judge, baseline, listener);
            }
            done += block.length;
        }
    }

    /** Feeds the neighbours to the judge once for each weighting, and stops at each k on the way. */
    private static void sweep(
            Neighbors near,
            int row,
            TrainingIndex reference,
            ParameterGrid grid,
            ScoreAccumulator judge,
            ScoreAccumulator baseline,
            Listener listener) {
        int cell = 0;
        for (Weighting weighting : grid.weightings()) {
            double[] weights = reference.weigh(near, weighting);
            judge.clear();
            int rank = 0;
            for (int k : grid.ks()) {
                for (; rank < Math.min(k, weights.length); rank++) {
                    judge.add(reference.row(near, rank), weights[rank]);
                }
                listener.hear(row, cell++, judge.isEmpty() ? baseline : judge, baseline);
            }
        }
    }

    /** If so, one index serves every fold, and leaving a row out only means skipping it among its neighbours. */
    private boolean fitsNothing(Scaling scaling) {
        return scaling == Scaling.NONE
                && settings.steps.isEmpty()
                && !settings.balanced
                && data.inputs().textNames().isEmpty()
                && data.inputs().isComplete(settings.threads);
    }
}
