package dev.kith.io;

import dev.kith.Vectors;
import dev.kith.io.source.Content;
import dev.kith.io.source.Source;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.Optional;

/**
 * The named, typed columns of a file in any format that Kith reads.
 *
 * <p>Reading finds the rows and columns. Cells are parsed when they are asked for, straight into their final storage,
 * so a column that is never used costs no memory, and a bad cell is reported by the call that needs it. The file must
 * not be rewritten in place while the table is in use. A table is safe from many threads, and needs no closing.
 */
public final class Table {
    final Source source;
    private final List<Column> columns;

    Table(Source source) {
        this.source = source;
        Column[] all = new Column[source.fields().size()];
        for (int position = 0; position < all.length; position++) {
            all[position] = new Column(source, position);
        }
        columns = List.of(all);
    }

    /** Reads a file, whose content shows its format. */
    public static Table read(Path file) {
        return read(file, ReadOptions.DEFAULT);
    }

    /** Reads a file, whose content shows its format. */
    public static Table read(Path file, ReadOptions options) {
        return new Table(Formats.open(Content.of(file), options));
    }

    /** Reads a stream to its end, and leaves it open. Messages call it by {@code name}. */
    public static Table read(InputStream in, String name, ReadOptions options) {
        return new Table(Formats.open(Content.of(in, name), options));
    }

    /**
     * Reads a label for each of {@code rows} rows from a 1-D array, or from a table with one column beside its keys.
     * The count of rows settles whether the first line is a header. In an archive of arrays, the labels are "y" or "labels".
     */
    public static Column readLabels(Path file, int rows, ReadOptions options) {
        return LabelFile.read(Content.of(file), rows, options);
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

    /** The columns, in the file's order. */
    public List<Column> columns() {
        return columns;
    }

    /** The column of this name, whatever its letter case or padding, if there is one. */
    public Optional<Column> find(String name) {
        return new Names(this).find(name);
    }

    /** The column of this name, whatever its letter case or padding. */
    public Column column(String name) {
        return new Names(this).require(name);
    }

    /** Where a row is, for a message: "wine.csv, line 7", or "base.npy, row 5" where there are no lines. */
    public String place(int row) {
        return source.place(Objects.checkIndex(row, size()));
    }

    /** Sorts the columns into features, id, target and others. */
    public Features features(Roles roles) {
        return new FeatureChoice(this, roles).choose();
    }

    /** Finds the features of another table in this one: by name if both have headers, and otherwise by position. */
    public Features matching(Layout layout) {
        return new Matching(this, layout).match();
    }

    /** The queries of an ann-benchmarks file. */
    public Optional<Table> queries() {
        return source.sibling("test").map(Table::new);
    }

    /** The row numbers of the true neighbours of each of {@link #queries}, nearest first. */
    public Optional<Table> trueNeighbors() {
        return source.sibling("neighbors").map(Table::new);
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

    DataException refuse(String problem) {
        return new DataException(name(), problem);
    }

    @Override
    public String toString() {
        return "Table[" + name() + ", " + size() + " x " + columns.size() + "]";
    }
}
