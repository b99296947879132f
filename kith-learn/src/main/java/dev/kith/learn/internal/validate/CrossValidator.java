package dev.kith.learn.internal.validate;

import dev.kith.learn.Assessment;
import dev.kith.learn.Choice;
import dev.kith.learn.Dataset;
import dev.kith.learn.Scaling;
import dev.kith.learn.Score;
import dev.kith.learn.Validation;
import dev.kith.learn.internal.numeric.RandomDraws;
import dev.kith.learn.internal.split.FoldAssignment;
import dev.kith.learn.internal.train.LearnerSettings;
import dev.kith.learn.internal.train.ParameterGrid;
import dev.kith.learn.internal.train.SearchSpace;
import dev.kith.learn.internal.train.TrainingIndex;
import dev.kith.learn.internal.vote.Estimator;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntUnaryOperator;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/** Validates the choices of a search space on a dataset, and assesses the choosing. */
public final class CrossValidator {
    /** Refitting for each row left out costs rows² × columns, and beyond this it would take hours. */
    private static final double MAX_REFITTED_NUMBERS = 1e11;

    private final Dataset data;
    private final LearnerSettings settings;
    private final SearchSpace space;

    /** A nested assessment, and the validation that the same fits gave. */
    public record Nested(Assessment assessment, Validation validation) {}

    public CrossValidator(Dataset data, LearnerSettings settings, SearchSpace space) {
        this.data = data;
        this.settings = settings;
        this.space = space;
    }

    /** The score of every choice, from one search for each fold and scaling. */
    public Validation validate(FoldAssignment folds) {
        folds.require(2, "validation");
        List<Scoreboard> boards = boards(folds);
        FoldRunner runner = runner("validating", folds, space.grids().size());
        for (int i = 0; i < boards.size(); i++) {
            crossValidate(runner, folds, new FoldTask.Pass(space.grids().get(i), boards.get(i)));
        }
        return validation(boards, folds);
    }

    /** Plain cross-validation of the only choice. */
    public Assessment assess(FoldAssignment folds, IntUnaryOperator groupOfRow) {
        folds.require(2, "validation");
        FoldScores scores = FoldScores.ofFolds(Assessment.Source.FOLDS, space.headline(), data, folds, 0, groupOfRow);
        crossValidate(
                runner("validating", folds, 1),
                folds,
                new FoldTask.Pass(ParameterGrid.of(space.first()), scores.recorder()));
        return scores;
    }

    /** Predicts each fold with the choice of a validation that never sees it. */
    public Nested assessNested(FoldAssignment folds, IntUnaryOperator groupOfRow) {
        folds.require(3, "nested validation");
        int grids = space.grids().size();
        FoldRunner runner =
                runner("validating the choice", folds, folds.isForward() ? grids + 1 : grids * folds.count());
        // Forward in time, the first fold has no earlier one to choose by, and is not scored.
        int first = folds.isForward() ? 1 : 0;
        List<Scoreboard> boards = boards(folds);
        List<Choice> choices = folds.isForward() ? chooseForward(runner, folds, boards) : chooseAcross(runner, folds);
        FoldScores scores =
                FoldScores.ofFolds(Assessment.Source.NESTED_FOLDS, space.headline(), data, folds, first, groupOfRow);
        List<FoldTask> tasks = new ArrayList<>();
        for (int fold = first; fold < folds.count(); fold++) {
            Choice choice = choices.get(fold - first);
            int[] training = folds.training(fold);
            int[] held = folds.held(fold);
            for (int i = 0; i < grids; i++) {
                List<FoldTask.Pass> passes = new ArrayList<>();
                if (!folds.isForward()) {
                    passes.add(new FoldTask.Pass(space.grids().get(i), boards.get(i)));
                }
                if (space.grids().get(i).scaling() == choice.scaling()) {
                    passes.add(new FoldTask.Pass(ParameterGrid.of(choice), scores.recorder()));
                }
                if (!passes.isEmpty()) {
                    tasks.add(new FoldTask(training, data, held, passes, false));
                }
            }
        }
        runner.run(tasks.size(), folds.rows().length, tasks::get);
        return new Nested(scores, validation(boards, folds));
    }

    /** The score of a choice on rows of {@code test}, which may be the dataset itself. */
    public Assessment test(
            Assessment.Source source,
            Choice choice,
            int[] training,
            Dataset test,
            int[] rows,
            IntUnaryOperator groupOfRow) {
        FoldScores scores = FoldScores.ofRows(source, space.headline(), test, rows, groupOfRow);
        new FoldRunner(data, settings, "testing", rows.length)
                .run(new FoldTask(
                        training, test, rows, new FoldTask.Pass(ParameterGrid.of(choice), scores.recorder())));
        return scores;
    }

    /** The score, by the criterion of the choice, of predicting each fold by its training rows' shares or mean. */
    public Score baseline(FoldAssignment folds) {
        Scoreboard board = boards(folds).getFirst();
        for (int fold = 0; fold < (folds.isPooled() ? 1 : folds.count()); fold++) {
            // Folds that are too small to score one by one leave nearly all rows to train on.
            int[] training = folds.isPooled() ? folds.rows() : folds.training(fold);
            Estimator guess =
                    Estimator.baseline(data.targets(), training, TrainingIndex.weights(data, training, false));
            for (int row : folds.isPooled() ? folds.rows(other -> other >= 0) : folds.held(fold)) {
                board.record(row, 0, guess, guess);
            }
        }
        return board.score(0, space.criterion());
    }

    /** For each k, the score of a choice's votes on the very rows that it was trained on. */
    public List<Double> trainingScores(Choice choice, int[] rows) {
        ParameterGrid any = space.grids().getFirst();
        Choice raw =
                new Choice(choice.k(), choice.scaling(), choice.weighting(), choice.adjustment(), any.confidence());
        ParameterGrid curve = ParameterGrid.curve(raw, any.ks());
        Scoreboard board = new Scoreboard(data, List.of(space.criterion()), curve.cells(), 1, false, _ -> 0);
        new FoldRunner(data, settings, "scoring the training rows", rows.length)
                .run(new FoldTask(rows, data, rows, new FoldTask.Pass(curve, board)));
        return IntStream.range(0, curve.cells())
                .mapToObj(cell -> board.score(cell, space.criterion()).mean())
                .toList();
    }

    private void crossValidate(FoldRunner runner, FoldAssignment folds, FoldTask.Pass pass) {
        int[] rows = folds.rows();
        if (folds.count() == rows.length && fitsNothing(pass.grid().scaling())) {
            runner.run(new FoldTask(rows, data, rows, List.of(pass), true));
            return;
        }
        if (folds.isPooled()
                && (double) folds.count() * rows.length * data.inputs().columns() > MAX_REFITTED_NUMBERS) {
            throw new IllegalArgumentException("fitting on " + rows.length + " rows afresh for each of " + folds.count()
                    + " folds would take too long; use fewer folds or a smaller sample");
        }
        runner.run(
                folds.count(), rows.length, fold -> new FoldTask(folds.training(fold), data, folds.held(fold), pass));
    }

    /**
     * The inner folds of an outer fold are other outer folds. So the rows outside folds a and b train one model,
     * which validates on b for the choice of a, and on a for the choice of b: half the fits.
     */
    private List<Choice> chooseAcross(FoldRunner runner, FoldAssignment folds) {
        int count = folds.count();
        int[] foldOfRow = folds.foldOfRow();
        // The part outer * count + inner holds the scores on the inner fold for the choice of the outer one.
        List<Scoreboard> boards = boards(count * count, folds.isPooled(), _ -> 0);
        List<FoldTask> tasks = new ArrayList<>();
        for (int pair = 0; pair < count * count; pair++) {
            int a = pair / count;
            int b = pair % count;
            if (a < b && Math.min(b - a, count - (b - a)) <= space.innerFoldReach()) {
                int[] training = folds.rows(fold -> fold != a && fold != b);
                int[] held = IntStream.of(a, b)
                        .flatMap(fold -> IntStream.of(
                                RandomDraws.sample(folds.held(fold), space.innerFoldRows(), settings.seed + a + b)))
                        .toArray();
                for (int i = 0; i < boards.size(); i++) {
                    Scoreboard board = boards.get(i);
                    Supplier<Recorder> forks =
                            () -> board.fork(row -> foldOfRow[row] == a ? b * count + a : a * count + b);
                    tasks.add(new FoldTask(
                            training,
                            data,
                            held,
                            new FoldTask.Pass(space.grids().get(i), board, forks)));
                }
            }
        }
        runner.run(tasks.size(), folds.rows().length, tasks::get);
        return IntStream.range(0, count)
                .mapToObj(outer -> best(boards, outer * count, (outer + 1) * count, folds))
                .toList();
    }

    /** Each fold after the first takes the choice of those before it. This also fills the validation's boards. */
    private List<Choice> chooseForward(FoldRunner runner, FoldAssignment folds, List<Scoreboard> boards) {
        for (int i = 0; i < boards.size(); i++) {
            crossValidate(runner, folds, new FoldTask.Pass(space.grids().get(i), boards.get(i)));
        }
        return IntStream.range(1, folds.count())
                .mapToObj(fold -> best(boards, 0, fold, folds))
                .toList();
    }

    private Choice best(List<Scoreboard> boards, int from, int to, FoldAssignment folds) {
        return validation(boards.stream().map(board -> board.slice(from, to)).toList(), folds)
                .best()
                .choice();
    }

    private Validation validation(List<Scoreboard> boards, FoldAssignment folds) {
        List<Validation.Trial> trials = new ArrayList<>();
        for (int i = 0; i < boards.size(); i++) {
            trials.addAll(boards.get(i).trials(space.grids().get(i), space));
        }
        return new Validation(trials, folds.rows().length, folds.count());
    }

    private List<Scoreboard> boards(FoldAssignment folds) {
        int parts = folds.scoredParts();
        return boards(parts, folds.isPooled(), row -> folds.foldOfRow()[row] % parts);
    }

    /** A board for each grid. */
    private List<Scoreboard> boards(int parts, boolean pooled, IntUnaryOperator partOfRow) {
        return space.grids().stream()
                .map(grid -> new Scoreboard(data, List.of(space.criterion()), grid.cells(), parts, pooled, partOfRow))
                .toList();
    }

    private FoldRunner runner(String name, FoldAssignment folds, long searchesOfARow) {
        return new FoldRunner(data, settings, name, folds.rows().length * searchesOfARow);
    }

    /** If so, one index serves every fold, and leaving a row out only means skipping it among its neighbours. */
    private boolean fitsNothing(Scaling scaling) {
        return scaling == Scaling.NONE
                && settings.steps.isEmpty()
                && !settings.metric.needsFit()
                && !settings.balanced
                && data.inputs().textNames().isEmpty()
                && data.inputs().isComplete(settings.threads);
    }
}
