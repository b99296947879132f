package dev.kith.learn.table;

import dev.kith.io.Column;
import dev.kith.io.DataException;
import dev.kith.io.Features;
import dev.kith.io.Roles;
import dev.kith.io.Table;
import dev.kith.learn.Dataset;
import dev.kith.learn.Inputs;
import dev.kith.learn.Labels;
import dev.kith.learn.Targets;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Reads a table as data to learn from. It sorts the columns into their roles, settles the task, merges spellings and
 * finds repeated keys, and notes each such guess. Instances are immutable.
 *
 * {@snippet :
 * TableDataset wine = DatasetReader.DEFAULT.read(Table.read(Path.of("wine.csv")), "cultivar");
 * wine.notes().forEach(note -> System.err.println(note.text()));
 * Model<?> model = Knn.learner().fit(wine.data());
 * }
 */
public final class DatasetReader {
    /** Works everything out from the table. */
    public static final DatasetReader DEFAULT = new DatasetReader();

    private Roles roles = Roles.PREDICTION;
    private @Nullable Task task;
    private @Nullable String rowWeights;
    private @Nullable String group;
    private @Nullable String time;
    private boolean findsGroups = true;
    private boolean mergesSpellings = true;

    private DatasetReader() {}

    /** Says which columns are features and which is the id. Start from {@link Roles#PREDICTION}. */
    public DatasetReader withRoles(Roles roles) {
        return with(copy -> copy.roles = roles);
    }

    /** Settles whether the target is a class or a quantity, or with null leaves it to be guessed. */
    public DatasetReader withTask(@Nullable Task task) {
        return with(copy -> copy.task = task);
    }

    /** Names the column that says how much each row counts, or with null none. */
    public DatasetReader withRowWeights(@Nullable String column) {
        return with(copy -> copy.rowWeights = column);
    }

    /** Names the column whose rows stay in one fold, or with null leaves that to any key that repeats. */
    public DatasetReader withGroup(@Nullable String column) {
        return with(copy -> copy.group = column);
    }

    /** Lets the rows of a repeated key fall into different folds. */
    public DatasetReader withoutGroups() {
        return with(copy -> copy.findsGroups = false);
    }

    /** Names a column of dates or numbers by which validation goes forward in time, or with null none. */
    public DatasetReader withTime(@Nullable String column) {
        return with(copy -> copy.time = column);
    }

    /** Keeps {@code Yes} and {@code yes}, or {@code 1} and {@code 1.0}, apart. */
    public DatasetReader withExactSpellings() {
        return with(copy -> copy.mergesSpellings = false);
    }

    /**
     * Reads a table whose target is one of its columns, or several numeric ones.
     *
     * @throws DataException if a column is absent, a cell does not suit its role, or no row has a target
     */
    public TableDataset read(Table table, String... targets) {
        return read(table, Stream.of(targets).map(table::column).toList());
    }

    /**
     * Reads a table whose targets are given as columns, which may be from {@link Table#readLabels}.
     *
     * @throws DataException if a column is absent, a cell does not suit its role, or no row has a target
     * @throws IllegalArgumentException if several targets are to be classes, or there are both a group and a time
     */
    public TableDataset read(Table table, List<Column> targets) {
        if (targets.isEmpty() || (task == Task.CLASSIFY && targets.size() > 1)) {
            throw new IllegalArgumentException("classification takes one target, and regression one or more");
        }
        if (group != null && time != null) {
            throw new IllegalArgumentException("validation goes by groups or by time, not both");
        }
        List<String> own = targets.stream()
                .filter(table.columns()::contains)
                .map(Column::name)
                .toList();
        Features features = table.features(roles(table, own));
        List<DatasetNote> notes = new ArrayList<>();
        Inputs inputs = TableInputs.of(features, mergesSpellings, notes::add);
        int[] groups = groups(features, targets.getFirst(), notes);
        TaskRule.Guess guess = task != null || targets.size() > 1
                ? new TaskRule.Guess(task == null ? Task.REGRESS : task, false)
                : TaskRule.guess(targets.getFirst(), inputs, onePerGroup(groups, table.size()));
        Dataset data = Dataset.of(inputs, targets(targets, guess.task(), List.of(), notes));
        data = groups != null
                ? data.groups(groups)
                : time != null ? data.times(NumericRoles.times(table.column(time), data)) : data;
        String name = own.isEmpty() ? "the labels" : String.join(", ", own);
        notes.addFirst(taskNote(data.targets(), name, guess.isDoubtful()));
        return checked(
                features,
                rowWeights == null ? data : NumericRoles.weighted(table.column(rowWeights), data),
                name,
                notes);
    }

    /**
     * Reads a table with the same features as some training data, to score a model on.
     *
     * @throws DataException if it lacks a feature, a cell does not suit its role, or no row has a target
     */
    public TableDataset readTest(Table table, List<Column> targets, TableDataset training) {
        Features features = table.matching(training.features().layout());
        List<DatasetNote> notes = new ArrayList<>();
        Targets truth = training.data().targets() instanceof Labels<?> known
                ? targets(
                        targets,
                        Task.CLASSIFY,
                        known.classes().stream().map(String::valueOf).toList(),
                        notes)
                : targets(targets, Task.REGRESS, List.of(), notes);
        Dataset data = Dataset.of(TableInputs.ofNew(features), truth);
        Optional<Column> weights = Optional.ofNullable(rowWeights).flatMap(table::find);
        return checked(
                features,
                weights.map(column -> NumericRoles.weighted(column, data)).orElse(data),
                training.target(),
                notes);
    }

    /** The time is no feature, unless it is named as one. */
    private Roles roles(Table table, List<String> targets) {
        boolean timeIsFeature = time != null
                && roles.columns().stream().map(table::column).toList().contains(table.column(time));
        Stream<String> others =
                Stream.of(rowWeights, group, timeIsFeature ? null : time).filter(Objects::nonNull);
        return roles.withTarget(targets.isEmpty() ? null : targets.getFirst())
                .withIgnored(Stream.concat(targets.stream().skip(1), others).toList());
    }

    private int @Nullable [] groups(Features features, Column target, List<DatasetNote> notes) {
        if (group != null) {
            Column column = features.table().column(group);
            Labels<String> groups =
                    ColumnClasses.of(column, List.of(), mergesSpellings).labels();
            NumericRoles.require(column, row -> !groups.isMissing(row), _ -> "the group is missing");
            return groups.codes();
        }
        Optional<RepeatedKeys> keys =
                findsGroups && time == null ? RepeatedKeys.find(features, target) : Optional.empty();
        keys.map(RepeatedKeys::note).ifPresent(notes::add);
        return keys.map(RepeatedKeys::groups).orElse(null);
    }

    private Targets targets(List<Column> columns, Task taken, List<String> knownClasses, List<DatasetNote> notes) {
        if (taken == Task.REGRESS) {
            return NumericRoles.values(columns);
        }
        ColumnClasses classes = ColumnClasses.of(columns.getFirst(), knownClasses, mergesSpellings);
        classes.note().ifPresent(notes::add);
        return classes.labels();
    }

    private static int[] onePerGroup(int @Nullable [] groups, int size) {
        BitSet seen = new BitSet();
        IntStream.Builder rows = IntStream.builder();
        for (int row = 0; row < size; row++) {
            if (groups == null || !seen.get(groups[row])) {
                seen.set(groups == null ? 0 : groups[row]);
                rows.add(row);
            }
        }
        return rows.build().toArray();
    }

    private static DatasetNote taskNote(Targets targets, String name, boolean isDoubtful) {
        if (targets instanceof Labels<?> labels) {
            int count = labels.classes().size();
            return new DatasetNote(
                    isDoubtful ? DatasetNote.Topic.GUESSED_CLASSES : DatasetNote.Topic.TASK,
                    "Classification of " + name + " into " + count + (count == 1 ? " class" : " classes"));
        }
        return new DatasetNote(
                isDoubtful ? DatasetNote.Topic.GUESSED_QUANTITY : DatasetNote.Topic.TASK, "Regression of " + name);
    }

    private static TableDataset checked(Features features, Dataset data, String target, List<DatasetNote> notes) {
        String file = features.table().name();
        if (data.usableRows().length == 0) {
            throw new DataException(file, "there is no row with a target and some weight");
        }
        long missing = IntStream.range(0, data.size())
                .filter(data.targets()::isMissing)
                .count();
        if (missing > 0) {
            notes.add(new DatasetNote(
                    DatasetNote.Topic.MISSING_TARGETS,
                    file + ": left out " + String.format(Locale.ROOT, "%,d", missing)
                            + (missing == 1 ? " row" : " rows") + " without a target"));
        }
        return new TableDataset(features, data, target, List.copyOf(notes));
    }

    private DatasetReader with(Consumer<DatasetReader> change) {
        DatasetReader copy = new DatasetReader();
        copy.roles = roles;
        copy.task = task;
        copy.rowWeights = rowWeights;
        copy.group = group;
        copy.time = time;
        copy.findsGroups = findsGroups;
        copy.mergesSpellings = mergesSpellings;
        change.accept(copy);
        return copy;
    }
}
