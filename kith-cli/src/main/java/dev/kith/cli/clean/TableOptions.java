package dev.kith.cli.clean;

import dev.kith.Metric;
import dev.kith.cli.frame.Console;
import dev.kith.cli.options.ColumnOptions;
import dev.kith.cli.options.Converters;
import dev.kith.cli.options.InputOptions;
import dev.kith.cli.options.WorkOptions;
import dev.kith.io.Features;
import dev.kith.io.Roles;
import dev.kith.io.Table;
import dev.kith.learn.Inputs;
import dev.kith.learn.Scaling;
import dev.kith.learn.table.TableInputs;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** How to read a mixed table that has no target. */
final class TableOptions {
    @Option(
            names = "--scale",
            paramLabel = "S",
            converter = ScalingConverter.class,
            description = "none, standard, minmax or robust.")
    @Nullable
    Scaling scaling;

    @Mixin
    ColumnOptions columns;

    @Mixin
    InputOptions input;

    @Mixin
    WorkOptions work;

    static final class ScalingConverter implements ITypeConverter<Scaling> {
        @Override
        public Scaling convert(String text) {
            return Converters.parse(text, name -> Scaling.parse(name).withoutTarget());
        }
    }

    /** The numbers and categories of a table, as prediction would choose them. */
    Features features(Table table, Metric metric, Console console) {
        return columns.features(table, Roles.PREDICTION, metric, console);
    }

    static Inputs inputs(Features features, Console console) {
        return TableInputs.of(features, note -> console.note(note.text() + "."));
    }
}
