package dev.kith.cli.learn;

import dev.kith.cli.frame.Console;
import dev.kith.cli.frame.Numbers;
import dev.kith.cli.options.ColumnOptions;
import dev.kith.cli.options.InputOptions;
import dev.kith.io.Column;
import dev.kith.io.DataException;
import dev.kith.io.Table;
import dev.kith.learn.Evaluation;
import dev.kith.learn.Inputs;
import dev.kith.learn.Learner;
import dev.kith.learn.table.TableDataset;
import dev.kith.learn.table.TableInputs;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The options of every command that learns from a table. */
final class TrainingOptions {
    @Mixin
    TargetOptions target;

    @Mixin
    LearnOptions learn;

    @Mixin
    FoldOptions folds;

    @Mixin
    ThresholdOption threshold;

    @Option(
            names = "--keep",
            split = ",",
            paramLabel = "NAME",
            description = "Features to keep although they are copies of the target.")
    private List<String> kept = new ArrayList<>();

    @Mixin
    ColumnOptions columns;

    @Mixin
    InputOptions input;

    /** The learner that the options describe. A wrong option is refused here, before any file is read. */
    Learner<?> learner(Console console) {
        return folds.apply(learn.learner(console), target.splitsCopies());
    }

    /** Sorts a table's columns into features and targets. */
    TableDataset examples(Table table, Console console) {
        TableDataset examples = target.read(table, input, columns, learn.metric(), console);
        learn.check(examples.data());
        folds.check(examples.data());
        return examples;
    }

    /**
     * Puts a learner to work. Nothing is searched until the evaluation is asked for a result.
     *
     * @param fresh the rows that will be predicted, if they are at hand
     */
    Evaluation start(Learner<?> learner, TableDataset examples, @Nullable Table fresh, Console console) {
        // The command refuses or keeps each copy of the target itself, in terms of its options.
        Inputs inputs = examples.data().inputs();
        Learner<?> deciding = threshold
                .apply(learner, examples.data().targets())
                .keep(inputs.names().toArray(String[]::new));
        Evaluation evaluation = TableInputs.locating(examples.features(), () -> deciding.evaluate(examples.data()));
        evaluation.targetCopies().forEach(name -> console.note(keep(name, examples, fresh)));
        if ((fresh == null || evaluation.isTuned()) && evaluation.copies() > 0) {
            console.note("Keeping " + Numbers.count(evaluation.copies(), "repeated row")
                    + " in the same fold as the original; --group none turns that off.");
        }
        return evaluation;
    }

    /** Says why a copy of the target stays a feature, or refuses it. */
    private String keep(String name, TableDataset examples, @Nullable Table fresh) {
        Table table = examples.features().table();
        String claim = "column " + name + " is a copy of the target " + examples.target();
        Optional<Column> column = table.find(name);
        // One number of a vector cannot be left out, and neither can the only feature.
        if (column.isEmpty()
                || examples.data().inputs().columns() == 1
                || kept.stream().map(table::column).anyMatch(column.get()::equals)) {
            return "Note that " + claim + ", so the scores say nothing about rows that lack it.";
        }
        if (fresh != null && fresh.find(name).filter(TrainingOptions::isFilled).isPresent()) {
            return "Note that " + claim + ". It stays, since " + fresh.name() + " has it; --ignore leaves it out.";
        }
        throw new DataException(
                table.name(),
                claim + ", so any score with it would be perfect; leave it out with --ignore " + name
                        + " or, if new rows will have it, add --keep " + name);
    }

    private static boolean isFilled(Column column) {
        return 2 * IntStream.range(0, column.size()).filter(column::isMissing).count() <= column.size();
    }
}
