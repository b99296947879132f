package dev.kith.io;

import dev.kith.Vectors;
import dev.kith.io.internal.detect.FormatDetector;
import dev.kith.io.internal.detect.PackedBitsSource;
import dev.kith.io.internal.source.CellKind;
import dev.kith.io.internal.source.ColumnInfo;
import dev.kith.io.internal.source.FileContent;
import dev.kith.io.internal.source.FormatException;
import dev.kith.io.internal.source.MissingValues;
import dev.kith.io.internal.source.SchemaSource;
import dev.kith.io.internal.source.TableSource;
import dev.kith.io.note.ReadNote;
import dev.kith.io.note.Remedy;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.SequencedMap;
import java.util.stream.IntStream;

/**
 * The named, typed columns of a file in any format that Kith reads.
 *
 * <p>Reading finds the rows and columns. Cells are parsed when they are asked for, straight into their final storage,
 * so a column that is never used costs no memory, and a bad cell is reported by the call that needs it. The file must
 * not be rewritten in place while the table is in use. A table is safe from many threads, and needs no closing.
 *
 * {@snippet :
 * Features wine = Table.read(Path.of("wine.csv")).features(Roles.SEARCH);
 * Index index = Index.of(wine.vectors());
 * }
 */
public final class Table {
    final TableSource source;
    private final ReadOptions options;
    private final List<Column> columns;

    Table(TableSource source, ReadOptions options) {
        this.options = options;
        this.source = source;
        Column[] all = new Column[source.fields().size()];
        for (int position = 0; position < all.length; position++) {
            all[position] = new Column(this, position);
        }
        columns = List.of(all);
    }

    /**
     * Reads a file, whose content shows its format, or a folder of Parquet files.
     *
     * @throws DataException if the file is missing, damaged or of no known format
     */
    public static Table read(Path file) {
        return read(file, ReadOptions.DEFAULT);
    }

    /**
     * Reads a file, whose content shows its format, or a folder of Parquet files.
     *
     * @throws DataException if the file is missing, damaged or of no known format
     */
    public static Table read(Path file, ReadOptions options) {
        return DataException.translate(() -> new Table(FormatDetector.open(file, options.settings()), options));
    }

    /** Reads a stream to its end, and leaves it open. Messages call it by {@code name}. */
    public static Table read(InputStream in, String name, ReadOptions options) {
        return DataException.translate(
                () -> new Table(FormatDetector.open(FileContent.of(in, name), options.settings()), options));
    }

    /**
     * Reads a label for each of {@code rows} rows from a 1-D array, or from a table with one column beside its keys.
     * The count of rows settles whether the first line is a header. In an archive of arrays, the labels are "y" or "labels".
     */
    public static Column readLabels(Path file, int rows, ReadOptions options) {
        return DataException.translate(() -> LabelFile.read(FileContent.of(file), rows, options));
    }

    /**
     * A table with no rows, to choose the features of data that is read elsewhere, as by Spark.
     *
     * @param name what messages call the data
     * @param columns each column's name and kind, in order
     */
    public static Table ofSchema(String name, SequencedMap<String, Column.Kind> columns) {
        List<ColumnInfo> fields = new ArrayList<>();
        columns.forEach((header, kind) -> fields.add(new ColumnInfo(header, CellKind.valueOf(kind.name()), 1)));
        return new Table(new SchemaSource(name, fields), ReadOptions.DEFAULT);
    }

    /** What messages call the file. */
    public String name() {
        return source.name();
    }

    /** The number of rows. */
    public int size() {
        return source.size();
    }

    /** Whether the file names its columns. If not, they are named 1, 2, 3 and so on. */
    public boolean hasHeader() {
        return source.named();
    }

    /** What the reader guessed or left out. */
    public List<ReadNote> notes() {
        return List.copyOf(source.notes());
    }

    /** The character between cells, if the file is delimited text. A space stands for any run of spaces and tabs. */
    public Optional<Character> separator() {
        return source.separator();
    }

    /** The columns, in the file's order. */
    public List<Column> columns() {
        return columns;
    }

    /** The column of this name, whatever its letter case or padding, if there is one. */
    public Optional<Column> find(String name) {
        return new ColumnLookup(this).find(name);
    }

    /** The column of this name, whatever its letter case or padding. */
    public Column column(String name) {
        return new ColumnLookup(this).require(name);
    }

    /** Where a row is, for a message: "wine.csv, line 7", or "base.npy, row 5" where there are no lines. */
    public String place(int row) {
        return DataException.translate(() -> source.place(Objects.checkIndex(row, size())));
    }

    /** Sorts the columns into features, id, target and others. */
    public Features features(Roles roles) {
        return DataException.translate(() -> new FeatureSelector(this, roles).choose());
    }

    /** Finds the features of another table in this one: by name if both have headers, and otherwise by position. */
    public Features matching(Layout layout) {
        return DataException.translate(() -> new LayoutMatcher(widenedFor(layout), layout).match());
    }

    /** The queries of an ann-benchmarks file. */
    public Optional<Table> queries() {
        return sibling("test");
    }

    /** The row numbers of the true neighbours of each of {@link #queries}, nearest first. */
    public Optional<Table> trueNeighbors() {
        return sibling("neighbors");
    }

    /** The numeric features as whole numbers, such as the row numbers in a file of true neighbours. */
    public int[][] integers() {
        Features features = features(Roles.SEARCH);
        Vectors numbers = features.vectors();
        int[][] integers = new int[size()][numbers.dimensions()];
        for (int row = 0; row < size(); row++) {
            for (int i = 0; i < numbers.dimensions(); i++) {
                double number = numbers.get(row, i);
                integers[row][i] = (int) number;
                if (integers[row][i] != number) {
                    throw features.refuse(row, i, number + " is not a whole number of 32 bits");
                }
            }
        }
        return integers;
    }

    Vectors numbers(int[] positions, int rows) {
        Vectors numbers = DataException.translate(() -> source.numbers(positions, rows));
        return missing().given() ? missing().withoutSentinels(numbers) : numbers;
    }

    MissingValues missing() {
        return options.missing;
    }

    /** A sparse file may not state its width, and then has that of the data. */
    private Table widenedFor(Layout layout) {
        return layout.features.size() != 1
                ? this
                : source.widenedTo(layout.features.getFirst().name(), layout.dimensions())
                        .map(wider -> new Table(wider, options))
                        .orElse(this);
    }

    private Optional<Table> sibling(String array) {
        return DataException.translate(() -> source.sibling(array).map(other -> new Table(other, options)));
    }

    DataException refuse(String problem, Remedy remedy) {
        return new DataException(new FormatException(name(), problem, remedy));
    }

    /** Refuses a table that lacks the features it needs, and says so if it may hold them as packed bits. */
    DataException refuseFeatures(String problem, boolean mayBePacked) {
        boolean hasHashes = IntStream.range(0, source.fields().size())
                .anyMatch(column -> PackedBitsSource.holdsHashes(source, column));
        return mayBePacked || hasHashes ? refuse(problem, Remedy.BITS) : refuse(problem);
    }

    DataException refuse(String problem) {
        return new DataException(name(), problem);
    }

    @Override
    public String toString() {
        return "Table[" + name() + ", " + size() + " x " + columns.size() + "]";
    }
}
