package dev.kith.io;

import dev.kith.Vectors;
import dev.kith.io.internal.cell.PlainNumbers;
import dev.kith.io.internal.source.BadCellException;
import dev.kith.io.internal.source.ColumnInfo;
import dev.kith.io.internal.source.FormatException;
import dev.kith.io.internal.source.MessageText;
import dev.kith.io.internal.source.MissingValues;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** One column of a {@link Table}. Rows count from 0. */
public final class Column {
    /** What most of a column's cells hold. */
    public enum Kind {
        /** One number, however it is formatted. */
        NUMBER,
        /** A list of numbers, of the same length in every row. */
        VECTOR,
        /** Anything else. */
        TEXT,
        /** A date, with or without a time. As a number, it is the days since 1970. */
        DATE
    }

    private final Table table;
    private final Kind kind;
    final int position;
    final ColumnInfo field;
    private volatile @Nullable IntFunction<String> texts;

    Column(Table table, int position) {
        this.table = table;
        this.position = position;
        this.field = table.source.fields().get(position);
        this.kind = Kind.valueOf(field.kind().name());
    }

    /** The header without padding, or the column's number from 1 if it has none. */
    public String name() {
        return field.label(position);
    }

    /** The column's place in its table, from 0. */
    public int position() {
        return position;
    }

    /** What the cells hold. */
    public Kind kind() {
        return kind;
    }

    /** Whether this is a column of numbers that are written as codes are: 01075, or 2, 3, 4 and 5+. */
    public boolean holdsCodes() {
        return field.codes();
    }

    /** The numbers in a cell of a vector column, and 1 for any other. */
    public int width() {
        return field.width();
    }

    /** The number of rows. */
    public int size() {
        return table.size();
    }

    /** A cell as it was typed, without its quotes or padding: {@code 007} stays {@code 007}. */
    public String text(int row) {
        try {
            IntFunction<String> loaded = texts;
            if (loaded == null) {
                loaded = table.source.texts(position);
                texts = loaded;
            }
            return loaded.apply(Objects.checkIndex(row, size()));
        } catch (FormatException e) {
            throw new DataException(e);
        }
    }

    /** Whether a cell is empty, or spells a missing value. In a text column, a quoted or typed "NA" is a value. */
    public boolean isMissing(int row) {
        return isMissing(text(row), row);
    }

    /** The cells as numbers, with NaN for missing ones. A cell that is neither is refused. */
    public double[] numbers() {
        if (width() != 1) {
            throw new DataException(table.name(), "column " + name() + " holds vectors, not single numbers");
        }
        Vectors vectors = table.numbers(new int[] {position}, size());
        double[] numbers = new double[size()];
        Arrays.setAll(numbers, row -> vectors.get(row, 0));
        return numbers;
    }

    /** The cells as classes, each named as it was typed. */
    public Categories categories() {
        Map<String, Integer> codeOfName = new LinkedHashMap<>();
        int[] codes = new int[size()];
        for (int row = 0; row < codes.length; row++) {
            String text = text(row);
            codes[row] = isMissing(text, row)
                    ? Categories.MISSING
                    : codeOfName.computeIfAbsent(text, _ -> codeOfName.size());
        }
        return new Categories(List.copyOf(codeOfName.keySet()), codes);
    }

    /** Refuses an empty or repeated cell, as a column of ids must, and returns this. */
    public Column requireUnique() {
        // Hashes beside row numbers plus one, by open addressing: a set of strings would take many times the memory.
        long[] slots = new long[(int) Math.min(Integer.MAX_VALUE - 8, size() + size() / 2L + 1)];
        for (int row = 0; row < size(); row++) {
            String id = text(row);
            if (id.isEmpty()) {
                throw refuse(row, "the id is missing");
            }
            long hash = Integer.toUnsignedLong(id.hashCode() * 0x9E3779B9);
            int slot = (int) ((hash * slots.length) >>> Integer.SIZE);
            for (; slots[slot] != 0; slot = slot + 1 == slots.length ? 0 : slot + 1) {
                int other = (int) slots[slot] - 1;
                if (slots[slot] >>> Integer.SIZE == hash && text(other).equals(id)) {
                    throw refuse(row, "the id " + MessageText.quote(id) + " is already at " + table.place(other));
                }
            }
            slots[slot] = (hash << Integer.SIZE) | (row + 1);
        }
        return this;
    }

    /** The exception for a problem with one cell. */
    public DataException refuse(int row, String problem) {
        return new DataException(new BadCellException(problem).at(table.place(row), name()));
    }

    private boolean isMissing(String text, int row) {
        MissingValues missing = table.missing();
        if (kind != Kind.TEXT) {
            return missing.isNumber(text) || (missing.given() && missing.isSentinel(PlainNumbers.parse(text, '.')));
        }
        return missing.isText(text) && (text.isEmpty() || missing.given() || !table.source.isString(position, row));
    }

    @Override
    public String toString() {
        return name();
    }
}
