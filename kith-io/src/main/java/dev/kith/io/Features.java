package dev.kith.io;

import dev.kith.BadValueException;
import dev.kith.Vectors;
import dev.kith.io.internal.source.MessageText;
import dev.kith.io.internal.source.ReadLimits;
import dev.kith.io.note.ReadNote;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The columns of a table by their roles, and the points that its numeric features make. */
public final class Features {
    private final Table table;
    private final List<Column> numeric;
    private final List<Column> categorical;
    private final @Nullable Column id;
    private final @Nullable Column target;
    private @Nullable Vectors vectors;

    Features(
            Table table, List<Column> numeric, List<Column> categorical, @Nullable Column id, @Nullable Column target) {
        this.table = table;
        this.numeric = List.copyOf(numeric);
        this.categorical = List.copyOf(categorical);
        this.id = id;
        this.target = target;
        if (numeric.size() != 1 || !table.source.isSparse(numeric.getFirst().position)) {
            ReadLimits.checkColumns(table.name(), dimensions(numeric));
        }
        if (id != null) {
            table.source.expectTexts(id.position);
        }
        if (target != null) {
            table.source.expectTexts(target.position);
        }
    }

    /** The features of a 1-D array that stands for one point. */
    static Features onePoint(Table table) {
        Features features = new Features(table, table.columns(), List.of(), null, null);
        features.vectors = Vectors.of(table.columns().getFirst().numbers(), table.size());
        return features;
    }

    /** The table that the columns belong to. */
    public Table table() {
        return table;
    }

    /** The features that make up {@link #vectors}, in that order. */
    public List<Column> numeric() {
        return numeric;
    }

    /** The features whose cells are categories. Outside prediction, only those named as such. */
    public List<Column> categorical() {
        return categorical;
    }

    /** Whether the only two features are named as latitude and longitude are. */
    public boolean areCoordinates() {
        return categorical.isEmpty()
                && numeric.size() == 2
                && dimensions(numeric) == 2
                && !CoordinateColumns.byName(numeric).isEmpty();
    }

    /** The column of ids. */
    public Optional<Column> id() {
        return Optional.ofNullable(id);
    }

    /** The column to predict. */
    public Optional<Column> target() {
        return Optional.ofNullable(target);
    }

    /** The columns that are neither features, the id nor the target. */
    public List<Column> others() {
        List<Column> others = new ArrayList<>(table.columns());
        others.removeAll(new HashSet<>(numeric));
        others.removeAll(new HashSet<>(categorical));
        others.remove(id);
        others.remove(target);
        return Collections.unmodifiableList(others);
    }

    /** The columns that identify rows or what they belong to: the id, and those with a header such as "patient_id". */
    public List<Column> keys() {
        return Stream.concat(id().stream(), others().stream().filter(KeyColumns::isKey))
                .toList();
    }

    /** A name for each dimension of {@link #vectors}. Those of a vector column are {@code name[0]} and so on. */
    public List<String> names() {
        List<String> names = new ArrayList<>();
        for (Column column : numeric) {
            for (int i = 0; i < column.width(); i++) {
                names.add(column.kind() == Column.Kind.VECTOR ? column.name() + "[" + i + "]" : column.name());
            }
        }
        return Collections.unmodifiableList(names);
    }

    /**
     * The numeric features, with NaN for missing values. They are parsed on the first call, or mapped if the file
     * already holds them as Kith does. With no numeric features, the result is empty.
     */
    public synchronized Vectors vectors() {
        if (vectors == null) {
            vectors = numeric.isEmpty() ? Vectors.of(new double[0][]) : table.numbers(positions(numeric), table.size());
        }
        return vectors;
    }

    /** What another file must hold to be matched with these features. */
    public Layout layout() {
        return Layout.of(this);
    }

    /** One line that says which columns are used and which are not, and what the reader guessed or left out. */
    public String describe() {
        return describe(ReadNote::text);
    }

    /**
     * The same line, in a program's own words for the reader's notes.
     *
     * @param wording gives the clause for each note
     */
    public String describe(Function<ReadNote, String> wording) {
        StringBuilder line =
                new StringBuilder(table.name()).append(": ").append(MessageText.count(table.size(), "row"));
        List<String> used = new ArrayList<>();
        for (Column column : numeric) {
            boolean vector = column.kind() == Column.Kind.VECTOR;
            used.add(vector ? column.name() + " (" + MessageText.count(column.width(), "number") + ")" : column.name());
        }
        for (Column column : categorical) {
            used.add(column.name() + " (categories)");
        }
        boolean listsNames = table.hasHeader() || used.size() < table.columns().size();
        long count = listsNames ? used.size() : dimensions(numeric) + categorical.size();
        line.append("; using ").append(MessageText.count(count, "column"));
        if (listsNames) {
            line.append(": ").append(MessageText.list(used));
        }
        if (id != null) {
            line.append("; ids from column ").append(MessageText.clip(id.name()));
        }
        List<Column> others = others();
        if (!others.isEmpty()) {
            line.append("; not features: ").append(MessageText.list(others));
        }
        for (ReadNote note : table.notes()) {
            line.append("; ").append(wording.apply(note));
        }
        return line.toString();
    }

    /** Restates an index's refusal of one of {@link #vectors} with the file, line and column. */
    public DataException refuse(BadValueException bad) {
        boolean missing = Double.isNaN(vectors().get(bad.row(), bad.column()));
        return refuse(bad.row(), bad.column(), missing ? "the value is missing (NaN)" : bad.problem());
    }

    /** The exception for a problem with one number of {@link #vectors}. */
    public DataException refuse(int row, int dimension, String problem) {
        int rest = dimension;
        for (Column column : numeric) {
            if (rest < column.width()) {
                return column.refuse(row, column.width() == 1 ? problem : problem + ", at number " + (rest + 1));
            }
            rest -= column.width();
        }
        return numeric.getFirst().refuse(dimension, problem); // a 1-D array that stands for one point
    }

    static int[] positions(List<Column> columns) {
        int[] positions = new int[columns.size()];
        for (int i = 0; i < positions.length; i++) {
            positions[i] = columns.get(i).position;
        }
        return positions;
    }

    static long dimensions(List<Column> columns) {
        long dimensions = 0;
        for (Column column : columns) {
            dimensions += column.width();
        }
        return dimensions;
    }
}
