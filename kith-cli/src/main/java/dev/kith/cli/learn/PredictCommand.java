package dev.kith.cli.learn;

import dev.kith.KithFile;
import dev.kith.cli.frame.Action;
import dev.kith.cli.frame.Console;
import dev.kith.cli.frame.UsageException;
import dev.kith.cli.options.InputOptions;
import dev.kith.cli.options.OutputOptions;
import dev.kith.io.Features;
import dev.kith.io.Table;
import dev.kith.learn.Evaluation;
import dev.kith.learn.Learner;
import dev.kith.learn.table.TableDataset;
import dev.kith.learn.table.TableInputs;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Objects;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** {@code kith predict}. */
@Command(
        name = "predict",
        description = "Predicts a class or a number for each new row, from a table or a saved model.",
        footer = {
            "  kith predict wine.csv new.csv --target cultivar",
            "  kith predict train.npy test.npy --target labels.npy -k 5 --scale none --weights uniform",
            "  kith predict wine.kith new.csv --explain"
        })
public final class PredictCommand implements Action {
    /** With k given, only the scaling and the weights are chosen, and this many rows tell those apart. */
    private static final int SAMPLE_FOR_FIXED_K = 2_500;

    @Parameters(index = "0", paramLabel = "DATA", description = "The rows to learn from, or a model from kith train.")
    private Path data;

    @Parameters(index = "1", paramLabel = "NEW", description = "The rows to predict.")
    private Path fresh;

    @Mixin
    private TrainingOptions training;

    @Mixin
    private PredictionColumns columns;

    @Mixin
    private OutputOptions output;

    @Spec
    private CommandSpec spec;

    @Override
    public void run(Console console) throws IOException {
        output.check(data, fresh, training.target.file());
        if (!InputOptions.isStandardInput(data) && KithFile.kindOf(data).isPresent()) {
            fromModel(console);
        } else {
            fromTable(console);
        }
    }

    private void fromTable(Console console) {
        var _ = training.target.require();
        Learner<?> learner = training.learner(console);
        TableDataset examples = training.examples(training.input.read(data, console), console);
        Table table = training.input.readKeepingEmptyRows(fresh, console);
        columns.check(table, examples.data().targets());
        learner = learner.expectedQueries(table.size());
        if (training.learn.fixesK()
                && !training.folds.hasSample()
                && examples.data().size() > 2 * SAMPLE_FOR_FIXED_K) {
            learner = learner.sample(SAMPLE_FOR_FIXED_K);
        }
        if (training.learn.hasRecall()) {
            learner = learner.sampleQueries(
                    TableInputs.ofNew(table.matching(examples.features().layout())));
        }
        Evaluation evaluation = training.start(learner, examples, table, console);
        Features features = table.matching(examples.features().layout());
        console.note(ModelText.decision(evaluation, examples.data().usableRows().length));
        if (evaluation.isTuned() && !evaluation.choiceBeatsBaseline()) {
            console.note(ModelText.noBetter(examples.data().targets()));
        }
        new PredictionWriter(SavedModel.of(evaluation.model(), examples), features, columns).write(output, console);
    }

    private void fromModel(Console console) throws IOException {
        refuseTrainingOptions();
        try (KithFile file = KithFile.open(data)) {
            SavedModel saved = SavedModel.read(file, data, training.learn.threads());
            SavedModel predictor = new SavedModel(training.threshold.apply(saved.model()), saved.layout(), saved.ids());
            Features features =
                    training.input.readKeepingEmptyRows(fresh, console).matching(predictor.layout());
            columns.check(features.table(), predictor.model().targets());
            console.note(features.describe());
            console.note("Using " + ModelText.choice(predictor.model().choice()) + ".");
            new PredictionWriter(predictor, features, columns).write(output, console);
        }
    }

    /** A saved model would silently ignore them. */
    private void refuseTrainingOptions() {
        CommandSpec learning = Objects.requireNonNull(spec.mixins().get("training"));
        CommandSpec input = Objects.requireNonNull(learning.mixins().get("input"));
        for (OptionSpec option : spec.commandLine().getParseResult().matchedOptions()) {
            String name = option.longestName();
            UsageException.require(
                    learning.findOption(name) == null
                            || input.findOption(name) != null
                            || name.equals("--threads")
                            || name.equals("--threshold"),
                    data + " is a trained model, so " + name + " no longer applies; give it to kith train");
        }
    }
}
