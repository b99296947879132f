package dev.kith.learn;

import dev.kith.BadValueException;
import dev.kith.Precision;
import dev.kith.Vectors;
import dev.kith.search.Workers;
import java.util.List;
import java.util.Objects;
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

    record Text(String name, Labels<String> values) {}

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

    int numberCount() {
        return numberNames.size();
    }

    List<Text> texts() {
        return texts;
    }

    Precision precision() {
        return numbers == null ? Precision.FLOAT : numbers.precision();
    }

    /** Copies a row's numbers into the start of {@code point}, and returns that. */
    double[] read(int row, double[] point) {
        return numbers == null ? point : numbers.row(row, point);
    }

    /** Copies the columns from {@code from} up to {@code to} of the listed rows, each into an array of its own. */
    void gather(int[] rows, int from, int to, double[][] columns) {
        Vectors source = Objects.requireNonNull(numbers);
        for (int i = 0; i < rows.length; i++) {
            for (int column = from; column < to; column++) {
                columns[column - from][i] = source.get(rows[i], column);
            }
        }
    }

    /** Whether no number is missing. The first call scans them all, and refuses the first infinite one. */
    boolean isComplete(Workers workers) {
        Boolean known = complete;
        if (known == null) {
            List<int[]> flaws = Batches.map(size, numberCount(), workers, this::firstFlaws);
            flaws.stream().filter(found -> found[1] >= 0).findFirst().ifPresent(found -> {
                refuseInfinity(found[1], read(found[1], new double[numberCount()]));
            });
            known = flaws.stream().allMatch(found -> found[0] < 0);
            complete = known;
        }
        return known;
    }

    static void refuseInfinity(int row, double[] point) {
        for (int column = 0; column < point.length; column++) {
            if (Double.isInfinite(point[column])) {
                throw new BadValueException("row " + row, row, column, point[column] + " is not a finite number");
            }
        }
    }

    /** A row of the range with a missing number and the first with an infinite one, each -1 if there is none. */
    private int[] firstFlaws(int from, int to) {
        int missing = -1;
        double[] point = new double[numberCount()];
        for (int row = from; row < to; row++) {
            for (double value : read(row, point)) {
                if (!Double.isFinite(value)) {
                    if (Double.isInfinite(value)) {
                        return new int[] {missing, row};
                    }
                    missing = row;
                }
            }
        }
        return new int[] {missing, -1};
    }
}
