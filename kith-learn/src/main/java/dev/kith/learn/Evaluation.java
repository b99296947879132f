package dev.kith.learn;

import dev.kith.internal.store.Memory;
import dev.kith.learn.internal.numeric.RandomDraws;
import dev.kith.learn.internal.train.DatasetChecks;
import dev.kith.learn.internal.train.FittedModel;
import dev.kith.learn.internal.train.LearnerSettings;
import dev.kith.learn.internal.train.ParameterGrid;
import dev.kith.learn.internal.train.TrainingIndex;
import dev.kith.learn.internal.validate.CrossValidator;
import dev.kith.learn.internal.validate.FoldAssignment;
import dev.kith.learn.internal.validate.FoldScores;
import dev.kith.learn.internal.validate.NestedValidation;
import dev.kith.learn.internal.validate.Scoreboard;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A learner at work on a dataset. Each result is computed when it is first asked for, and only then, so you pay for
 * just the searches that you need. It is for one thread at a time.
 */
public final class Evaluation {
    private static final int MODEL_AND_BASELINE = 2;

    /** With this many rows, the standard error of an accuracy is at most 0.007. */
    private static final int MAX_HELD_OUT = 5_000;

    private final Dataset data;
    private final LearnerSettings settings;
    private final Measure measure;
    private final int[] usable;
    private final int[] sample;
    private final ParameterGrid grid;
    private final FoldAssignment partition;
    private @Nullable Validation validation;
    private @Nullable Assessment assessment;
    private @Nullable List<Double> trainingScores;
    private @Nullable FittedModel trained;

    Evaluation(Dataset data, LearnerSettings settings) {
        this.data = data;
        this.settings = settings;
        this.measure = settings.measure(data.targets());
        this.usable = DatasetChecks.training(data, settings);
        this.sample = RandomDraws.sample(
                usable, settings.sampleSize(usable.length, data.inputs().columns()), settings.seed);
        this.grid = settings.grid(sample.length);
        this.partition = settings.folds.partition(data, sample, settings.seed);
    }

    /** Whether there is more than one choice of k, scaling and weighting, and more than one row to choose by. */
    public boolean isTuned() {
        return !grid.isSingle() && usable.length > 1;
    }

    /** Whether there are enough rows, or groups, for an {@link #assessment()}. */
    public boolean isAssessable() {
        return isTuned() ? outerFolds().count() >= 3 : partition.count() >= 2;
    }

    /** The cross-validated score of every choice, from one search for each fold and scaling. */
    public Validation validation() {
        if (validation == null) {
            partition.require(data, 2, "validation");
            List<Validation.Trial> trials = new ArrayList<>();
            if (!isTuned() && !holdsOut()) {
                trials.add(new Validation.Trial(grid.first(), assessment().score()));
            } else {
                try (CrossValidator examiner = examiner(
                        "validating", (long) sample.length * grid.scalings().size())) {
                    for (Scaling scaling : grid.scalings()) {
                        Scoreboard board = Scoreboard.of(data, grid.cells(), partition);
                        examiner.crossValidate(partition, scaling, grid, board);
                        trials.addAll(board.trials(grid, scaling, measure));
                    }
                }
            }
            validation = new Validation(trials, sample.length, partition.count());
        }
        return validation;
    }

    /** The best choice. Nothing is validated unless the model {@link #isTuned}. */
    public Choice choice() {
        return isTuned() ? validation().best().choice() : grid.first();
    }

    /** For each trial of {@link Validation#curve}, the score on the very rows that it was trained on. */
    public List<Double> trainingScores() {
        if (trainingScores == null) {
            trainingScores = scoreTrainingRows();
        }
        return trainingScores;
    }

    private List<Double> scoreTrainingRows() {
        Choice best = choice();
        ParameterGrid curve = new ParameterGrid(List.of(best.scaling()), List.of(best.weighting()), grid.ks());
        Scoreboard board = Scoreboard.of(data, curve.cells());
        try (CrossValidator examiner = examiner("scoring the training rows", sample.length)) {
            examiner.examine(sample, data, sample, best.scaling(), curve, board);
        }
        return IntStream.range(0, curve.cells())
                .mapToObj(cell -> board.score(cell, measure).mean())
                .toList();
    }

    /** The score of the whole procedure, its choosing included, on rows that had no part in it. */
    public Assessment assessment() {
        if (assessment == null) {
            assessment = holdsOut() ? heldOut() : isTuned() ? nested() : crossValidated();
        }
        return assessment;
    }

    /** The score on separate data of the best choice, trained on all the rows. */
    public Assessment assessment(Dataset test) {
        Dataset matched = DatasetChecks.test(data, test, settings);
        return tested(Assessment.Source.TEST_DATA, usable, matched, matched.usableRows());
    }

    /** The best choice, trained on all the rows. */
    public Model<?> model() {
        return Model.of(trained(), data.targets());
    }

    <L> Classifier<L> classifier(Labels<L> labels) {
        return new Classifier<>(trained(), labels);
    }

    Regressor regressor(Values values) {
        return new Regressor(trained(), values);
    }

    private FittedModel trained() {
        if (trained == null) {
            trained = train();
        }
        return trained;
    }

    private FittedModel train() {
        Choice choice = choice();
        TrainingIndex reference = TrainingIndex.fit(
                data,
                usable,
                choice.scaling(),
                settings,
                settings.expectedQueries,
                Memory::allocate,
                settings.progress);
        return new FittedModel(reference, choice, settings.radius, validation, null);
    }

    /** Rows outside the sample are a free test set, unless groups or the rows' order tie them to it. */
    private boolean holdsOut() {
        return usable.length - sample.length >= sample.length / 2.0 && !data.isGrouped() && settings.folds.isShuffled();
    }

    private Assessment heldOut() {
        int[] held = RandomDraws.sample(without(usable, sample), Math.min(sample.length, MAX_HELD_OUT), settings.seed);
        return tested(Assessment.Source.HELD_OUT_ROWS, without(usable, held), data, held);
    }

    private Assessment tested(Assessment.Source source, int[] training, Dataset test, int[] rows) {
        Choice choice = choice();
        FoldScores result =
                new FoldScores(source, measure, test.targets(), rows, Scoreboard.of(test, MODEL_AND_BASELINE));
        try (CrossValidator examiner = examiner("testing", rows.length)) {
            examiner.examine(training, test, rows, choice.scaling(), ParameterGrid.of(choice), result.listener());
        }
        return result;
    }

    private Assessment crossValidated() {
        partition.require(data, 2, "validation");
        FoldScores result = empty(Assessment.Source.FOLDS, partition);
        try (CrossValidator examiner = examiner("validating", sample.length)) {
            examiner.crossValidate(partition, choice().scaling(), grid, result.listener());
        }
        return result;
    }

    private Assessment nested() {
        FoldAssignment outer = outerFolds();
        outer.require(data, 3, "nested validation");
        long searches =
                sample.length * (1 + (outer.count() - 1L) * grid.scalings().size());
        try (CrossValidator examiner = examiner("validating the choice", searches)) {
            List<Choice> choices = NestedValidation.choose(examiner, data, outer, grid, measure);
            FoldScores result = empty(Assessment.Source.NESTED_FOLDS, outer);
            for (int fold = 0; fold < outer.count(); fold++) {
                int held = fold;
                Choice choice = choices.get(fold);
                int[] training = outer.rows(f -> f != held);
                examiner.examine(
                        training,
                        data,
                        outer.rows(f -> f == held),
                        choice.scaling(),
                        ParameterGrid.of(choice),
                        result.listener());
            }
            return result;
        }
    }

    /** The rows that are not among {@code removed}, which is in ascending order. */
    private static int[] without(int[] rows, int[] removed) {
        return IntStream.of(rows)
                .filter(row -> Arrays.binarySearch(removed, row) < 0)
                .toArray();
    }

    private FoldAssignment outerFolds() {
        return settings.folds.forNesting().partition(data, sample, settings.seed);
    }

    private FoldScores empty(Assessment.Source source, FoldAssignment folds) {
        return new FoldScores(source, measure, data.targets(), sample, Scoreboard.of(data, MODEL_AND_BASELINE, folds));
    }

    private CrossValidator examiner(String task, long searches) {
        return new CrossValidator(data, settings, task, searches);
    }
}
