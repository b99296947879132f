package dev.kith.cli.learn;

import dev.kith.cli.frame.Action;
import dev.kith.cli.frame.Console;
import dev.kith.cli.frame.Numbers;
import dev.kith.cli.options.OutputOptions;
import dev.kith.learn.Assessment;
import dev.kith.learn.Evaluation;
import dev.kith.learn.Learner;
import dev.kith.learn.Preprocessing;
import dev.kith.learn.table.TableDataset;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code kith train}. */
@Command(
        name = "train",
        description = "Chooses and scores a model, and saves it for predict.",
        footer = {
            "  kith train wine.csv --target cultivar -o wine.kith",
            "  kith train visits.csv --target outcome --group patient --balanced -o visits.kith",
            "  kith train embeddings.npy --target labels.txt --metric cosine --recall 0.95 -o topics.kith"
        })
public final class TrainCommand implements Action {
    /** A model of so few rows predicts quickly by a plain scan, and needs no index built. */
    private static final int MAX_ROWS_TO_SCAN = 4_000;

    private static final int NAMED_COLUMNS = 15;

    @Parameters(paramLabel = "DATA", description = "The rows to learn from.")
    private Path data;

    @Option(
            names = {"-o", "--output"},
            required = true,
            paramLabel = "MODEL.kith",
            description = "The model file, which appears whole or not at all.")
    private Path file = Path.of("");

    @Mixin
    private TrainingOptions training;

    @Mixin
    private ScoringOptions scoring;

    @Override
    public void run(Console console) throws IOException {
        OutputOptions.checkTarget(file, scoring.check(data, training));
        Learner<?> learner = training.learner(console);
        TableDataset examples = training.examples(training.input.read(data, console), console);
        boolean isSmall = examples.data().size() <= MAX_ROWS_TO_SCAN && !training.learn.hasRecall();
        Evaluation evaluation = training.start(isSmall ? learner.expectedQueries(1) : learner, examples, null, console);
        boolean scored = scoring.isGiven() || (evaluation.isTuned() && evaluation.isAssessable());
        Assessment assessment =
                scored ? scoring.assess(evaluation, examples, training, console).assessment() : null;
        SavedModel.of(evaluation.model(), examples).save(file);
        print(ModelSummary.choice(evaluation, examples), console);
        Preprocessing fitted = evaluation.model().preprocessing();
        print(ModelSummary.columns(fitted), console);
        if (!fitted.transforms().isEmpty()) {
            List<String> left = fitted.names();
            String some = String.join(", ", left.subList(0, Math.min(left.size(), NAMED_COLUMNS)));
            print(
                    List.of("The treatment leaves " + Numbers.count(left.size(), "column") + ": " + some
                            + (left.size() > NAMED_COLUMNS ? ", ..." : ".")),
                    console);
        }
        if (assessment != null) {
            print(ModelSummary.scores(assessment), console);
            print(ModelText.warning(assessment).stream().toList(), console);
            scoring.report(examples, evaluation, assessment, console);
        }
        console.note("Saved " + file + " (" + Numbers.bytes(Files.size(file)) + ").");
    }

    private static void print(List<String> lines, Console console) throws IOException {
        for (String line : lines) {
            console.print(Console.printable(line) + "\n");
        }
    }
}
