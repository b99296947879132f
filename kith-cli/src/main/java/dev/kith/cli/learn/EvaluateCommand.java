package dev.kith.cli.learn;

import dev.kith.cli.frame.Action;
import dev.kith.cli.frame.Console;
import dev.kith.cli.frame.UsageException;
import dev.kith.cli.options.OutputOptions;
import dev.kith.cli.report.ResultTable;
import dev.kith.learn.Assessment;
import dev.kith.learn.Evaluation;
import dev.kith.learn.Labels;
import dev.kith.learn.Learner;
import dev.kith.learn.table.TableDataset;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Locale;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code kith evaluate}. */
@Command(
        name = "evaluate",
        description = "Cross-validates each k, and scores the best on rows that did not choose it.",
        footer = {
            "  kith evaluate wine.csv --target cultivar --report wine.html",
            "  kith evaluate houses.csv --target price -k 1-30 --scale standard --folds 10",
            "  kith evaluate train.npy --target train-labels.npy --test test.npy --test-target test-labels.npy"
        })
public final class EvaluateCommand implements Action {
    /** The tables that the command can give as its result. */
    enum Result {
        K,
        TRIALS,
        SCORES,
        INTERVALS,
        CONFUSION,
        CLASSES,
        COLUMNS,
        PREDICTIONS
    }

    @Parameters(paramLabel = "DATA", description = "The rows to learn from.")
    private Path data;

    @Mixin
    private TrainingOptions training;

    @Mixin
    private ScoringOptions scoring;

    @Option(
            names = "--table",
            paramLabel = "T",
            description = "The table to give: k (the default), trials for every k, scaling and weighting, "
                    + "scores for every measure of the chosen model, intervals for where they will lie on new rows, "
                    + "confusion, classes for their precision and recall, "
                    + "columns for their learned weights, or predictions for each scored row.")
    private Result result = Result.K;

    @Mixin
    private OutputOptions output;

    @Override
    public void run(Console console) throws IOException {
        output.check(scoring.check(data, training));
        Learner<?> learner = training.learner(console);
        TableDataset examples = training.examples(training.input.read(data, console), console);
        UsageException.require(
                !(result == Result.CONFUSION || result == Result.CLASSES)
                        || examples.data().targets() instanceof Labels,
                "--table " + result.name().toLowerCase(Locale.ROOT) + " is for classification");
        boolean allRows = training.learn.namesAll() && !training.folds.hasSample();
        Evaluation evaluation =
                training.start(allRows ? learner.sample(Integer.MAX_VALUE) : learner, examples, null, console);
        ScoredRows scored = scoring.assess(evaluation, examples, training, console);
        Assessment assessment = scored.assessment();
        boolean forPeople = output.format(console) == OutputOptions.Format.TABLE;
        ResultTable table = switch (result) {
            case K -> ScoreTables.curve(evaluation);
            case TRIALS -> ScoreTables.trials(evaluation.validation().trials());
            case SCORES -> ScoreTables.scores(assessment);
            case INTERVALS -> ScoreTables.intervals(assessment);
            case CONFUSION -> ScoreTables.confusion(assessment.confusion(), (Labels<?>) assessment.truth());
            case CLASSES -> ScoreTables.classes(assessment);
            case COLUMNS ->
                ScoreTables.columns(evaluation.model().preprocessing()).whole();
            case PREDICTIONS -> scored.table();
        };
        console.finish();
        output.write(console, table.header(), forPeople ? table::show : table::write);
        if (forPeople) {
            console.note("");
        }
        ModelSummary.choice(evaluation, examples).forEach(console::note);
        if (result == Result.SCORES) {
            console.note(ModelText.source(assessment) + ".");
            ModelText.expectation(assessment).ifPresent(console::note);
        } else {
            ModelSummary.scores(assessment).forEach(console::note);
        }
        ModelText.warning(assessment).ifPresent(console::note);
        scoring.report(examples, evaluation, assessment, console);
    }
}
