package dev.kith.learn.internal.validate;

import dev.kith.Index;
import dev.kith.Neighbors;
import dev.kith.Vectors;
import dev.kith.internal.exec.InOrder;
import dev.kith.internal.exec.Workers;
import dev.kith.learn.Dataset;
import dev.kith.learn.Weighting;
import dev.kith.learn.internal.numeric.ScratchMemory;
import dev.kith.learn.internal.train.LearnerSettings;
import dev.kith.learn.internal.train.ParameterGrid;
import dev.kith.learn.internal.train.TrainingIndex;
import dev.kith.learn.internal.vote.Estimator;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.IntFunction;

/**
 * Runs {@link FoldTask}s. This is the only place where validation fits anything, and it hands the fitting the training
 * rows alone. Small tasks run side by side, and large ones one after another on all threads.
 */
final class FoldRunner {
    /** Rows are searched in blocks of about this many neighbours, whose results then die young. */
    private static final int NEIGHBORS_PER_BLOCK = 1 << 18;

    private static final int NUMBERS_PER_BLOCK = 1 << 24;
    private static final int MIN_BLOCK = 512;

    /** A block is scored in chunks, whose number does not depend on the threads. */
    private static final int MIN_CHUNK = 128;

    private static final int MAX_CHUNKS = 64;

    /** Tasks with more numbers than this keep all threads busy alone, and their copies of the rows would add up. */
    private static final long MAX_NUMBERS_SIDE_BY_SIDE = 1 << 20;

    private static final long MAX_PLAIN_SCAN = 200_000_000;

    /** In so few columns the model will have a tree, so its kernels are compiled in any case. */
    private static final int MAX_TREE_COLUMNS = 4;

    /** Keeping a row's distance costs about as much as this many columns. */
    private static final int MIN_SCAN_COLUMNS = 16;

    private final Dataset data;
    private final LearnerSettings settings;
    private final String name;
    private final long total;
    private final AtomicLong done = new AtomicLong();
    private final Thread caller = Thread.currentThread();

    /** Starts work of {@code total} searches, as the progress reports will call it. */
    FoldRunner(Dataset data, LearnerSettings settings, String name, long total) {
        this.data = data;
        this.settings = settings;
        this.name = name;
        this.total = total;
    }

    void run(FoldTask task) {
        run(1, task.training().length, _ -> task);
    }

    /** Runs tasks that each train on at most so many rows, and merges their results in order. */
    void run(int count, int rows, IntFunction<FoldTask> tasks) {
        // A step is the user's code, which need not be thread-safe.
        boolean sideBySide =
                settings.steps.isEmpty() && (long) rows * data.inputs().columns() <= MAX_NUMBERS_SIDE_BY_SIDE;
        int atOnce = sideBySide ? Math.min(count, settings.threads) : 1;
        LearnerSettings own = settings.silent(Math.ceilDiv(settings.threads, atOnce));
        InOrder merges = new InOrder();
        List<ScratchMemory> memories = Collections.synchronizedList(new ArrayList<>());
        try {
            new Workers(atOnce, Workers.ONE.listener()).run(name, count, 1, () -> {
                ScratchMemory training = new ScratchMemory();
                ScratchMemory test = new ScratchMemory();
                memories.addAll(List.of(training, test));
                return (number, _) -> {
                    FoldTask task = tasks.apply(number);
                    List<FoldTask.Pass> passes = task.passes();
                    List<Recorder> results = predict(task, own, training, test);
                    merges.submit(
                            number,
                            () -> merge(
                                    passes.stream().map(FoldTask.Pass::total).toList(), results));
                };
            });
        } finally {
            memories.forEach(ScratchMemory::close);
        }
    }

    private List<Recorder> predict(
            FoldTask task, LearnerSettings own, ScratchMemory trainingMemory, ScratchMemory testMemory) {
        // In a small task, building a tree or codes and compiling their kernels would cost more than a plain scan.
        long work = (long) task.training().length
                * task.rows().length
                * Math.max(MIN_SCAN_COLUMNS, data.inputs().columns());
        boolean scans =
                work <= MAX_PLAIN_SCAN && own.recall.isEmpty() && data.inputs().columns() > MAX_TREE_COLUMNS;
        var expected = new TrainingIndex.ExpectedQueries(
                scans ? 1 : task.rows().length, task.test().inputs(), task.rows());
        TrainingIndex training =
                TrainingIndex.fit(data, task.training(), task.scaling(), own, expected, trainingMemory);
        try (Index index = training.index()) {
            int[] rows = task.hidesSelf() ? training.members().rows() : task.rows();
            int k = task.hidesSelf() ? task.largestK() + 1 : task.largestK();
            int most = Math.max(MIN_BLOCK, Math.min(NEIGHBORS_PER_BLOCK / k, NUMBERS_PER_BLOCK / index.dimensions()));
            int blockSize = Math.ceilDiv(rows.length, Math.ceilDiv(rows.length, most));
            Estimator baseline = Estimator.baseline(
                    data.targets(), task.training(), TrainingIndex.weights(data, task.training(), false));
            List<Recorder> results = task.fork();
            for (int from = 0; from < rows.length; from += blockSize) {
                int[] block = Arrays.copyOfRange(rows, from, Math.min(rows.length, from + blockSize));
                Vectors points = training.pipeline().apply(task.test().inputs(), block, testMemory);
                List<Neighbors> found =
                        training.search(k, settings.radius).searchAll(points, (_, searched, _) -> report(searched));
                new Sweep(task, training, baseline, from, block, points, found).run(results, own);
                done.addAndGet(block.length);
            }
            return results;
        }
    }

    private void report(long searched) {
        if (Thread.currentThread().equals(caller)) {
            settings.progress.report(name, Math.min(total, done.get() + searched), total);
        }
    }

    private static void merge(List<Recorder> totals, List<Recorder> forks) {
        for (int pass = 0; pass < totals.size(); pass++) {
            totals.get(pass).merge(forks.get(pass));
        }
    }

    /** Predicts a block of rows, which starts at {@code offset} among the task's, for every cell of every pass. */
    private record Sweep(
            FoldTask task,
            TrainingIndex training,
            Estimator baseline,
            int offset,
            int[] rows,
            Vectors points,
            List<Neighbors> found) {
        void run(List<Recorder> results, LearnerSettings own) {
            int chunk = Math.max(MIN_CHUNK, Math.ceilDiv(rows.length, MAX_CHUNKS));
            InOrder merges = new InOrder();
            own.workers().run("scoring", rows.length, chunk, () -> {
                Estimator estimator =
                        training.estimator(own.threshold(training.targets().targets()));
                return (from, to) -> {
                    List<Recorder> forks = task.fork();
                    for (int i = from; i < to; i++) {
                        predict(i, estimator, forks);
                    }
                    merges.submit(from / chunk, () -> merge(results, forks));
                };
            });
        }

        private void predict(int i, Estimator estimator, List<Recorder> forks) {
            if (task.hidesSelf()) {
                estimator.hide(offset + i);
            }
            estimator.load(found.get(i), training.trendAt(points, i), true);
            for (int pass = 0; pass < forks.size(); pass++) {
                predict(rows[i], estimator, task.passes().get(pass).grid(), forks.get(pass));
            }
        }

        /** Lets the neighbours in once for each weighting, and stops at each k on the way. */
        private void predict(int row, Estimator estimator, ParameterGrid grid, Recorder recorder) {
            int cell = 0;
            for (Weighting weighting : grid.weightings()) {
                estimator.start(weighting);
                for (int k : grid.ks()) {
                    estimator.extendTo(k);
                    for (double adjustment : grid.adjustments()) {
                        estimator.conclude(adjustment, grid.confidence());
                        recorder.record(row, cell++, estimator, baseline);
                    }
                }
            }
        }
    }
}
