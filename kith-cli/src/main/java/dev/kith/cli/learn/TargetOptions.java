package dev.kith.cli.learn;

import dev.kith.Metric;
import dev.kith.cli.frame.Console;
import dev.kith.cli.frame.RemedyOptions;
import dev.kith.cli.frame.UsageException;
import dev.kith.cli.options.ColumnOptions;
import dev.kith.cli.options.InputOptions;
import dev.kith.io.Column;
import dev.kith.io.Roles;
import dev.kith.io.Table;
import dev.kith.learn.table.DatasetNote;
import dev.kith.learn.table.DatasetReader;
import dev.kith.learn.table.TableDataset;
import dev.kith.learn.table.Task;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** What to predict, and which columns weigh, group and order the rows. */
public final class TargetOptions {
    private static final String NO_GROUP = "none";

    @Option(
            names = "--target",
            paramLabel = "COLUMN",
            description =
                    "The column to predict, several numeric ones with commas, or a file with a label for each row.")
    private @Nullable String target;

    @Option(
            names = "--task",
            paramLabel = "T",
            description = "classify or regress. By default, text, codes and a few repeated whole numbers are classes.")
    private @Nullable Task task;

    @Option(names = "--row-weights", paramLabel = "COLUMN", description = "How much each row counts.")
    private @Nullable String rowWeights;

    @Option(
            names = "--group",
            paramLabel = "COLUMN",
            description = "Keep rows that share a value, such as a patient's, in the same fold. By default, repeated "
                    + "keys and copies of a row stay together; none turns that off.")
    private @Nullable String group;

    @Option(
            names = "--time",
            paramLabel = "COLUMN",
            description = "Validate forward in time: predict later rows from earlier ones.")
    private @Nullable String time;

    @Option(
            names = "--exact-spellings",
            description = "Keep Yes and yes, or 1 and 1.0, apart as classes and categories.")
    private boolean exactSpellings;

    /** Whether there is a target. */
    public boolean isGiven() {
        return target != null;
    }

    /** Whether a column weighs, groups or orders the rows. */
    public boolean weighsOrGroups() {
        return rowWeights != null || group != null || time != null;
    }

    /** The file that the target may name, so that no output replaces it. */
    public @Nullable Path file() {
        return existingFile(target);
    }

    /** Reads a table as training data, and says on standard error what it took it for. */
    public TableDataset read(Table table, InputOptions input, ColumnOptions columns, Metric metric, Console console) {
        List<Column> targets = columns(table, require(), input);
        UsageException.require(task != Task.CLASSIFY || targets.size() == 1, "only regression takes several targets");
        UsageException.require(group == null || time == null || splitsCopies(), "give --group or --time, not both");
        TableDataset read = reader().withRoles(columns.roles(table, Roles.PREDICTION, metric))
                .read(table, targets);
        console.note(RemedyOptions.summary(read.features()));
        read.notes().forEach(note -> console.note(withOption(note)));
        return read;
    }

    /** Reads a table with the same features, whose targets are in the same columns unless {@code own} says where. */
    public TableDataset readTest(
            Table table, @Nullable String own, TableDataset training, InputOptions input, Console console) {
        UsageException.require(
                own != null || training.features().target().isPresent(),
                "the labels are in a file of their own, so name the test file's with --test-target");
        TableDataset read = reader().readTest(table, columns(table, own == null ? require() : own, input), training);
        read.notes().forEach(note -> console.note(withOption(note)));
        return read;
    }

    /** A note of the library's as a line, with the option that overrides it. */
    public static String withOption(DatasetNote note) {
        return note.text()
                + switch (note.topic()) {
                    case GUESSED_CLASSES -> "; if it is a quantity, add --task regress.";
                    case GUESSED_QUANTITY -> "; if its values are classes, add --task classify.";
                    case SPELLINGS -> "; --exact-spellings keeps them apart.";
                    case GROUPS -> "; --group none turns that off.";
                    case TASK, MISSING_TARGETS -> ".";
                };
    }

    /** Whether the user turned all grouping off. */
    boolean splitsCopies() {
        return NO_GROUP.equals(group);
    }

    /** The target, without which the call is wrong. */
    String require() {
        if (target == null) {
            throw new UsageException("name the column to predict with --target");
        }
        return target;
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

    private DatasetReader reader() {
        DatasetReader reader =
                DatasetReader.DEFAULT.withTask(task).withRowWeights(rowWeights).withTime(time);
        reader = splitsCopies() ? reader.withoutGroups() : reader.withGroup(group);
        return exactSpellings ? reader.withExactSpellings() : reader;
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
}
