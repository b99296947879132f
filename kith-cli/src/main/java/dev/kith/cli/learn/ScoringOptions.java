package dev.kith.cli.learn;

import dev.kith.cli.frame.Console;
import dev.kith.cli.frame.UsageException;
import dev.kith.cli.options.OutputOptions;
import dev.kith.learn.Assessment;
import dev.kith.learn.Evaluation;
import dev.kith.learn.Preprocessing;
import dev.kith.learn.Scaling;
import dev.kith.learn.table.TableDataset;
import dev.kith.learn.table.TableInputs;
import java.io.IOException;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** What a model is scored on, and where the report goes. */
final class ScoringOptions {
    @Option(names = "--test", paramLabel = "FILE", description = "Score the chosen model on this file's rows.")
    private @Nullable Path test;

    @Option(
            names = "--test-target",
            paramLabel = "COLUMN",
            description = "The test rows' column or file of labels, if it is not that of --target.")
    private @Nullable String testTarget;

    @Option(names = "--report", paramLabel = "FILE.html", description = "Also write a page with plots.")
    private @Nullable Path report;

    /** Refuses a wrong call before the work starts, and lists the files that no output may replace. */
    @Nullable
    Path[] check(Path data, TrainingOptions training) throws IOException {
        training.target.require();
        UsageException.require(test != null || testTarget == null, "--test-target needs --test");
        @Nullable Path[] inputs = {data, test, training.target.file(), TargetOptions.existingFile(testTarget)};
        if (report != null) {
            OutputOptions.checkTarget(report, inputs);
        }
        return inputs;
    }

    /** Whether the user asked for a score or a report. */
    boolean isGiven() {
        return test != null || report != null;
    }

    /** The score on the test file, or without one, on the rows that validation holds out. */
    ScoredRows assess(Evaluation evaluation, TableDataset examples, TrainingOptions training, Console console) {
        if (test == null) {
            return new ScoredRows(evaluation.assessment(), examples.features());
        }
        TableDataset rows = training.target.readTest(
                training.input.read(test, console), testTarget, examples, training.input, console);
        Assessment assessment = TableInputs.locating(rows.features(), () -> evaluation.assessment(rows.data()));
        if (!examples.features().categorical().isEmpty()) {
            ModelText.unseen(
                            Preprocessing.fit(examples.data(), Scaling.NONE),
                            rows.data().inputs(),
                            rows.features())
                    .ifPresent(console::note);
        }
        return new ScoredRows(assessment, rows.features());
    }

    /** Writes the report, if one was asked for. */
    void report(TableDataset examples, Evaluation evaluation, Assessment assessment, Console console)
            throws IOException {
        if (report != null) {
            new ModelReport(examples, evaluation, assessment).page().write(report);
            console.note("Wrote " + report + ".");
        }
    }
}
