package dev.kith.io;

import dev.kith.Vectors;
import dev.kith.io.cell.Missing;
import dev.kith.io.source.BadCell;
import dev.kith.io.source.Field;
import dev.kith.io.source.Messages;
import dev.kith.io.source.Source;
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

    private final Source source;
    final int position;
    final Field field;
    private volatile @Nullable IntFunction<String> texts;

    Column(Source source, int position) {
        this.source = source;
        this.position = position;
        this.field = source.fields().get(position);
    }

    /** The header without padding, or the column's number from 1 if it has none. */
    public String name() {
        return field.label(position);
    }

    /** What the cells hold. */
    public Kind kind() {
        return field.kind();
    }

    /** The numbers in a cell of a vector column, and 1 for any other. */
    public int width() {
        return field.width();
    }

    /** The number of rows. */
    public int size() {
        return source.size();
    }

    /** A cell as it was typed, without its quotes or padding: {@code 007} stays {@code 007}. */
    public String text(int row) {
        IntFunction<String> loaded = texts;
        if (loaded == null) {
            loaded = source.texts(position);
            texts = loaded;
        }
        return loaded.apply(Objects.checkIndex(row, size()));
    }

    /** Whether a cell is empty, or holds one of the usual spellings of a missing value. */
    public boolean isMissing(int row) {
        return isMissing(text(row));
    }

    /** The cells as numbers, with NaN for missing ones. A cell that is neither is refused. */
    public double[] numbers() {
        if (width() != 1) {
            throw new DataException(source.name(), "column " + name() + " holds vectors, not single numbers");
        }
        Vectors vectors = source.numbers(new int[] {position}, size());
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
            codes[row] =
                    isMissing(text) ? Categories.MISSING : codeOfName.computeIfAbsent(text, _ -> codeOfName.size());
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
                    throw refuse(row, "the id " + Messages.quote(id) + " is already at " + source.place(other));
                }
            }
            slots[slot] = (hash << Integer.SIZE) | (row + 1);
        }
        return this;
    }

    /** The exception for a problem with one cell. */
    public DataException refuse(int row, String problem) {
        return new BadCell(problem).at(source.place(row), name());
    }

    boolean isMissing(String text) {
        return kind() == Kind.TEXT ? Missing.isText(text) : Missing.isNumber(text);
    }

    @Override
    public String toString() {
        return name();
    }
}
