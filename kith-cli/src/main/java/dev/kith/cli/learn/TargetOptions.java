package dev.kith.cli.learn;

import dev.kith.Metric;
import dev.kith.cli.frame.Console;
import dev.kith.cli.frame.Numbers;
import dev.kith.cli.frame.UsageException;
import dev.kith.cli.options.ColumnOptions;
import dev.kith.cli.options.InputOptions;
import dev.kith.io.Column;
import dev.kith.io.DataException;
import dev.kith.io.Features;
import dev.kith.io.Roles;
import dev.kith.io.Table;
import dev.kith.learn.Dataset;
import dev.kith.learn.Labels;
import dev.kith.learn.Targets;
import dev.kith.learn.Values;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** What to predict, and which columns weigh and group the rows. */
public final class TargetOptions {
    @Option(
            names = "--target",
            paramLabel = "COLUMN",
            description =
                    "The column to predict, several numeric ones with commas, or a file with a label for each row.")
    private @Nullable String target;

    @Option(
            names = "--task",
            paramLabel = "T",
            description = "classify or regress. By default, text and a few repeated whole numbers are classes.")
    private @Nullable Task task;

    @Option(names = "--row-weights", paramLabel = "COLUMN", description = "How much each row counts.")
    private @Nullable String rowWeights;

    @Option(
            names = "--group",
            paramLabel = "COLUMN",
            description = "Keep rows that share a value, such as a patient's, in the same fold.")
    private @Nullable String group;

    /** Whether there is a target. */
    public boolean isGiven() {
        return target != null;
    }

    /** Whether a column weighs or groups the rows. */
    public boolean weighsOrGroups() {
        return rowWeights != null || group != null;
    }

    /** The file that the target may name, so that no output replaces it. */
    public @Nullable Path file() {
        return existingFile(target);
    }

    /** Reads a table as training data, and says on standard error what it took it for. */
    public Examples read(Table table, InputOptions input, ColumnOptions columns, Metric metric, Console console) {
        String name = require();
        List<Column> targets = columns(table, name, input);
        List<String> own = targets.stream()
                .filter(table.columns()::contains)
                .map(Column::name)
                .toList();
        Roles roles = Roles.PREDICTION
                .withTarget(own.isEmpty() ? null : own.getFirst())
                .withIgnored(Stream.concat(own.stream().skip(1), Stream.of(rowWeights, group))
                        .filter(Objects::nonNull)
                        .toList());
        Features features = columns.features(table, roles, metric, console);
        UsageException.require(task != Task.CLASSIFY || targets.size() == 1, "only regression takes several targets");
        Task taken = task != null ? task : targets.size() == 1 ? Task.guess(targets.getFirst()) : Task.REGRESS;
        Dataset data = weighted(table, Dataset.of(Examples.inputs(features), targets(targets, taken, List.of())));
        data = group == null ? data : data.groups(groups(table.column(group)));
        Examples examples = new Examples(features, data, own.isEmpty() ? name : String.join(", ", own));
        boolean mayBeNumbers = task == null && targets.getFirst().kind() != Column.Kind.TEXT;
        console.note(
                data.targets() instanceof Labels<?> labels
                        ? "Classification of " + examples.target() + " into "
                                + labels.classes().size()
                                + (labels.classes().size() == 1 ? " class" : " classes")
                                + (mayBeNumbers ? "; if it is a quantity, add --task regress." : ".")
                        : "Regression of " + examples.target() + ".");
        return checked(examples, console);
    }

    /** Reads a table with the same features, whose targets are in the same columns unless {@code own} says where. */
    public Examples readTest(
            Table table, @Nullable String own, Examples training, InputOptions input, Console console) {
        UsageException.require(
                own != null || training.features().target().isPresent(),
                "the labels are in a file of their own, so name the test file's with --test-target");
        Features features = table.matching(training.features().layout());
        List<Column> columns = columns(table, own == null ? require() : own, input);
        Targets targets = training.data().targets() instanceof Labels<?> known
                ? targets(
                        columns,
                        Task.CLASSIFY,
                        known.classes().stream().map(String::valueOf).toList())
                : targets(columns, Task.REGRESS, List.of());
        Dataset data = Dataset.of(Examples.inputs(features, training::categories), targets);
        boolean weighted = rowWeights != null && table.find(rowWeights).isPresent();
        return checked(new Examples(features, weighted ? weighted(table, data) : data, training.target()), console);
    }

    /** The target, without which the call is wrong. */
    String require() {
        if (target == null) {
            throw new UsageException("name the column to predict with --target");
        }
        return target;
    }

    private static List<Column> columns(Table table, String name, InputOptions input) {
        if (table.find(name).isPresent()) {
            return List.of(table.column(name));
        }
        Path file = existingFile(name);
        return file != null
                ? List.of(Table.readLabels(file, table.size(), input.options()))
                : Stream.of(name.split(",", -1)).map(table::column).distinct().toList();
    }

    static @Nullable Path existingFile(@Nullable String name) {
        try {
            return name != null && Files.exists(Path.of(name)) && !Files.isDirectory(Path.of(name))
                    ? Path.of(name)
                    : null;
        } catch (InvalidPathException _) {
            return null; // a column's name need not be a legal path
        }
    }

    private static Targets targets(List<Column> columns, Task task, List<String> knownClasses) {
        if (task == Task.CLASSIFY) {
            return Spellings.classes(columns.getFirst(), knownClasses);
        }
        List<double[]> values = new ArrayList<>();
        for (Column column : columns) {
            double[] numbers = column.numbers();
            IntStream.range(0, numbers.length)
                    .filter(row -> Double.isInfinite(numbers[row]))
                    .findFirst()
                    .ifPresent(row -> {
                        throw column.refuse(row, numbers[row] + " is not a finite number");
                    });
            values.add(numbers);
        }
        return Values.of(columns.stream().map(Column::name).toList(), values);
    }

    private Dataset weighted(Table table, Dataset data) {
        if (rowWeights == null) {
            return data;
        }
        Column column = table.column(rowWeights);
        double[] weights = column.numbers();
        for (int row = 0; row < weights.length; row++) {
            if (data.targets().isMissing(row)) {
                weights[row] = 0;
            } else if (!Double.isFinite(weights[row]) || weights[row] < 0) {
                throw column.refuse(row, "a weight must be a number of at least 0");
            }
        }
        return data.weights(weights);
    }

    private static int[] groups(Column column) {
        Labels<String> groups = Spellings.classes(column, List.of());
        IntStream.range(0, groups.size()).filter(groups::isMissing).findFirst().ifPresent(row -> {
            throw column.refuse(row, "the group is missing");
        });
        return groups.codes();
    }

    private static Examples checked(Examples examples, Console console) {
        Dataset data = examples.data();
        String file = examples.features().table().name();
        if (data.usableRows().length == 0) {
            throw new DataException(file, "there is no row with a target and some weight");
        }
        long missing = IntStream.range(0, data.size())
                .filter(data.targets()::isMissing)
                .count();
        if (missing > 0) {
            console.note(file + ": left out " + Numbers.count(missing, "row") + " without a target");
        }
        return examples;
    }
}
