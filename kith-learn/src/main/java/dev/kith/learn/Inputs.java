package dev.kith.learn;

import dev.kith.Vectors;
import dev.kith.internal.exec.Workers;
import dev.kith.learn.internal.numeric.NumberColumns;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The features of some rows: columns of numbers, in which NaN is a missing value, and then columns of text, whose
 * values are categories. A model takes new rows with the same columns in the same order.
 */
public final class Inputs {
    private final @Nullable Vectors numbers;
    private final List<String> numberNames;
    private final List<Text> texts;
    private final int size;
    private volatile @Nullable Boolean complete;

    private record Text(String name, Labels<String> values) {}

    private Inputs(@Nullable Vectors numbers, List<String> numberNames, List<Text> texts, int size) {
        this.numbers = numbers;
        this.numberNames = numberNames;
        this.texts = texts;
        this.size = size;
    }

    /** Numbers, in columns that are named by their positions from 0. */
    public static Inputs of(Vectors numbers) {
        return of(
                numbers,
                IntStream.range(0, numbers.dimensions())
                        .mapToObj(Integer::toString)
                        .toList());
    }

    /** Numbers, with a name for each column. */
    public static Inputs of(Vectors numbers, List<String> names) {
        if (names.size() != numbers.dimensions()) {
            throw new IllegalArgumentException(
                    "there are " + names.size() + " names for " + numbers.dimensions() + " columns");
        }
        return new Inputs(numbers, List.copyOf(names), List.of(), numbers.size());
    }

    /** Rows without columns yet, for features that are all text. */
    public static Inputs ofSize(int size) {
        return new Inputs(null, List.of(), List.of(), size);
    }

    /** These inputs and one more column of categories, in which null is a missing value. */
    public Inputs withText(String name, List<? extends @Nullable String> values) {
        return withText(name, Labels.<String>of(values));
    }

    /** These inputs and one more column of categories. */
    public Inputs withText(String name, Labels<String> values) {
        if (values.size() != size) {
            throw new IllegalArgumentException(name + " has " + values.size() + " rows, not " + size);
        }
        List<Text> more =
                Stream.concat(texts.stream(), Stream.of(new Text(name, values))).toList();
        return new Inputs(numbers, numberNames, more, size);
    }

    /** The number of rows. */
    public int size() {
        return size;
    }

    /** The names of the columns of numbers. */
    public List<String> numberNames() {
        return numberNames;
    }

    /** The names of the columns of text. */
    public List<String> textNames() {
        return texts.stream().map(Text::name).toList();
    }

    /** The names of all columns, the numbers first. */
    public List<String> names() {
        return Stream.concat(numberNames.stream(), textNames().stream()).toList();
    }

    /** Whether a column's name is more than its position. */
    boolean isNamed(String name) {
        return !name.equals(Integer.toString(numberNames.indexOf(name)));
    }

    /** A copy of the listed rows, in that order. */
    public Inputs select(int... rows) {
        List<Text> selected = texts.stream()
                .map(text -> new Text(text.name, text.values.select(rows)))
                .toList();
        return new Inputs(numbers == null ? null : numbers.select(rows), numberNames, selected, rows.length);
    }

    /** The columns of numbers, if there are any. */
    public Optional<Vectors> numbers() {
        return Optional.ofNullable(numbers);
    }

    /** The column of text at this place among the {@link #textNames}. */
    public Labels<String> text(int column) {
        return texts.get(column).values();
    }

    /** The number of columns of both kinds. */
    public int columns() {
        return numberNames.size() + texts.size();
    }

    /** For each column, the numbers first, whether it holds categories. */
    public boolean[] categorical() {
        boolean[] categorical = new boolean[columns()];
        Arrays.fill(categorical, numberNames.size(), columns(), true);
        return categorical;
    }

    /** Whether every feature of a row is missing. */
    public boolean isEmpty(int row) {
        for (int column = 0; numbers != null && column < numbers.dimensions(); column++) {
            if (!Double.isNaN(numbers.get(row, column))) {
                return false;
            }
        }
        return texts.stream().allMatch(text -> text.values.isMissing(row));
    }

    /**
     * Whether no number is missing. The first call scans them all, on this many threads.
     *
     * @throws dev.kith.BadValueException if one is infinite
     */
    public boolean isComplete(int threads) {
        Boolean known = complete;
        if (known == null) {
            known = NumberColumns.of(numbers(), size).isComplete(new Workers(threads, Workers.ONE.listener()));
            complete = known;
        }
        return known;
    }
}
