package dev.kith.learn.internal.validate;

import dev.kith.learn.Assessment;
import dev.kith.learn.Dataset;
import dev.kith.learn.Labels;
import dev.kith.learn.Measure;
import dev.kith.learn.RocCurve;
import dev.kith.learn.Score;
import dev.kith.learn.ScoreInterval;
import dev.kith.learn.Targets;
import dev.kith.learn.Values;
import dev.kith.learn.internal.numeric.Arguments;
import dev.kith.learn.internal.split.FoldAssignment;
import dev.kith.learn.internal.vote.ClassEstimator;
import dev.kith.learn.internal.vote.Estimator;
import dev.kith.learn.internal.vote.ValueEstimator;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;

/** The predictions of one choice for rows that it had not seen, and their scores beside the baseline's. */
final class FoldScores implements Assessment {
    private static final int MODEL = 0;
    private static final int BASELINE = 1;

    /** Rows that are not in folds are scored in batches, for a spread, if each gets this many. */
    private static final int MIN_BATCH = 10;

    private final Source source;
    private final Measure measure;
    private final Targets truth;
    private final int[] rows;
    private final Scoreboard board;

    /** The same scores in the batches of the {@link Jackknife}. */
    private final Scoreboard batches;

    private final AtomicInteger unanswered = new AtomicInteger();

    /** For each row: its numeric targets; or its class, that class's probability and, if they are few, all classes'. */
    private final double[] predictions;

    private final int stride;

    private FoldScores(
            Source source, Measure measure, Dataset test, int[] rows, Scoreboard board, IntUnaryOperator groupOfRow) {
        this.source = source;
        this.measure = measure;
        this.truth = test.targets();
        this.rows = IntStream.of(rows).sorted().toArray();
        this.board = board;
        int[] batchOfRow = Jackknife.batches(test, rows, groupOfRow);
        this.batches = new Scoreboard(test, Measure.of(truth), 1, Jackknife.BATCHES, true, row -> batchOfRow[row]);
        this.stride = switch (truth) {
            case Values values -> values.width();
            case Labels<?> labels ->
                2
                        + (labels.classes().size() <= Measure.MAX_RANKED_CLASSES
                                ? labels.classes().size()
                                : 0);
        };
        this.predictions = new double[Math.multiplyExact(rows.length, stride)];
    }

    /** An empty assessment of the folds from {@code first} on. */
    static FoldScores ofFolds(
            Source source,
            Measure measure,
            Dataset data,
            FoldAssignment folds,
            int first,
            IntUnaryOperator groupOfRow) {
        int parts = folds.scoredParts();
        Scoreboard board = board(data, parts, folds.isPooled(), row -> folds.foldOfRow()[row] % parts);
        return new FoldScores(source, measure, data, folds.rows(fold -> fold >= first), board, groupOfRow);
    }

    /** An empty assessment of rows that are scored together. */
    static FoldScores ofRows(Source source, Measure measure, Dataset test, int[] rows, IntUnaryOperator groupOfRow) {
        int parts = rows.length >= MIN_BATCH * FoldAssignment.BATCHES ? FoldAssignment.BATCHES : 1;
        int[] partOfRow = new int[test.size()];
        IntStream.range(0, rows.length).forEach(i -> partOfRow[rows[i]] = i % parts);
        return new FoldScores(source, measure, test, rows, board(test, parts, true, row -> partOfRow[row]), groupOfRow);
    }

    private static Scoreboard board(Dataset test, int parts, boolean pooled, IntUnaryOperator partOfRow) {
        return new Scoreboard(test, Measure.of(test.targets()), 2, parts, pooled, partOfRow);
    }

    /** What fills this assessment from a grid of one cell. */
    Recorder recorder() {
        return new Filler(board, batches);
    }

    @Override
    public Source source() {
        return source;
    }

    @Override
    public Score score() {
        return score(measure);
    }

    @Override
    public Score score(Measure measure) {
        return board.score(MODEL, measure);
    }

    @Override
    public ScoreInterval interval(Measure measure, int newRows) {
        return Jackknife.interval(
                score(measure),
                rows.length,
                batches.leavingOut(MODEL, measure),
                Arguments.atLeast(1, "the new rows", newRows));
    }

    @Override
    public Score baseline(Measure measure) {
        return board.score(BASELINE, measure);
    }

    @Override
    public int[] rows() {
        return rows.clone();
    }

    @Override
    public Targets truth() {
        return truth;
    }

    @Override
    public int predictedClass(int i) {
        return (int) predictions[i * stride];
    }

    @Override
    public double probability(int i, int label) {
        return stride > 2
                ? predictions[i * stride + 2 + Objects.checkIndex(label, stride - 2)]
                : label == predictedClass(i) ? predictions[i * stride + 1] : Double.NaN;
    }

    @Override
    public double predictedValue(int i, int target) {
        return predictions[i * stride + target];
    }

    @Override
    public int unanswered() {
        return unanswered.get();
    }

    @Override
    public List<ClassScore> classScores() {
        return board.total(MODEL) instanceof ClassScores scores && truth instanceof Labels<?> labels
                ? IntStream.range(0, labels.classes().size())
                        .mapToObj(scores::ofClass)
                        .toList()
                : List.of();
    }

    @Override
    public RocCurve roc(int label) {
        var _ = Measure.AUC.check(truth);
        return ((ClassScores) board.total(MODEL)).roc(label);
    }

    @Override
    public List<CalibrationBin> calibration() {
        return truth instanceof Labels<?> labels ? CalibrationCurve.of(this, labels) : List.of();
    }

    /** Forks share the predictions, since each row is written once. */
    private final class Filler implements Recorder {
        private final Scoreboard scores;

        private final Scoreboard inBatches;

        Filler(Scoreboard scores, Scoreboard inBatches) {
            this.scores = scores;
            this.inBatches = inBatches;
        }

        @Override
        public Recorder fork() {
            return new Filler(scores.fork(), inBatches.fork());
        }

        @Override
        public void record(int row, int cell, Estimator prediction, Estimator baseline) {
            scores.record(row, MODEL, prediction, baseline);
            scores.record(row, BASELINE, baseline, baseline);
            inBatches.record(row, MODEL, prediction, baseline);
            if (prediction.isEmpty()) {
                unanswered.incrementAndGet();
            }
            int start = Arrays.binarySearch(rows, row) * stride;
            switch (prediction.isEmpty() ? baseline : prediction) {
                case ValueEstimator values ->
                    IntStream.range(0, stride).forEach(target -> predictions[start + target] = values.value(target));
                case ClassEstimator classes -> {
                    predictions[start] = classes.winner();
                    predictions[start + 1] = classes.shares().share(classes.winner());
                    for (int label = 0; label < stride - 2; label++) {
                        predictions[start + 2 + label] = classes.shares().share(label);
                    }
                }
            }
        }

        @Override
        public void merge(Recorder fork) {
            scores.merge(((Filler) fork).scores);
            inBatches.merge(((Filler) fork).inBatches);
        }
    }
}
