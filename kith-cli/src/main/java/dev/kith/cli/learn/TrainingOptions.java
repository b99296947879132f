package dev.kith.cli.learn;

import dev.kith.cli.frame.Console;
import dev.kith.cli.options.ColumnOptions;
import dev.kith.cli.options.InputOptions;
import dev.kith.io.Table;
import dev.kith.learn.Evaluation;
import dev.kith.learn.Learner;
import picocli.CommandLine.Mixin;

/** The options of every command that learns from a table. */
final class TrainingOptions {
    @Mixin
    TargetOptions target;

    @Mixin
    LearnOptions learn;

    @Mixin
    ColumnOptions columns;

    @Mixin
    InputOptions input;

    /** Sorts a table's columns into features and targets. */
    Examples examples(Table table, Console console) {
        Examples examples = target.read(table, input, columns, learn.metric(), console);
        learn.check(examples.data());
        return examples;
    }

    /** Puts a learner to work. Nothing is searched until the evaluation is asked for a result. */
    static Evaluation start(Learner<?> learner, Examples examples) {
        return Examples.naming(examples.features(), () -> learner.evaluate(examples.data()));
    }
}
