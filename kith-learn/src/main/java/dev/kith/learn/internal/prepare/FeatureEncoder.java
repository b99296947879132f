package dev.kith.learn.internal.prepare;

import dev.kith.Precision;
import dev.kith.Vectors;
import dev.kith.internal.exec.Workers;
import dev.kith.learn.Inputs;
import dev.kith.learn.Scaling;
import dev.kith.learn.internal.numeric.NumberColumns;
import dev.kith.learn.internal.numeric.RowBatches;
import java.lang.foreign.MemorySegment;
import java.util.Arrays;
import java.util.List;
import java.util.function.LongFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The first stage of preprocessing, which selects, imputes, scales and encodes rows in a single pass.
 *
 * @param keepsMissing whether the columns of a missing value become NaN, for a later stage or the metric to deal with
 */
public record FeatureEncoder(
        List<String> numberNames, Scaler scaler, List<CategoryEncoder> encoders, boolean keepsMissing) {
    public static FeatureEncoder fit(
            Inputs inputs, int[] rows, Scaling scaling, boolean oneHot, boolean keepsMissing, Workers workers) {
        if (inputs.columns() == 0) {
            throw new IllegalArgumentException("there are no columns to learn from");
        }
        List<String> names = inputs.textNames();
        List<CategoryEncoder> encoders = IntStream.range(0, names.size())
                .mapToObj(i -> CategoryEncoder.fit(names.get(i), inputs.text(i), rows, oneHot))
                .toList();
        return new FeatureEncoder(
                inputs.numberNames(), Scaler.fit(inputs, rows, scaling, workers), encoders, keepsMissing);
    }

    int dimensions() {
        return scaler.width()
                + encoders.stream().mapToInt(CategoryEncoder::width).sum();
    }

    /** For each encoded column, the place of its feature among the numbers and then the texts. */
    public int[] sources() {
        return IntStream.range(0, scaler.width() + encoders.size())
                .flatMap(feature -> IntStream.generate(() -> feature)
                        .limit(
                                feature < scaler.width()
                                        ? 1
                                        : encoders.get(feature - scaler.width()).width()))
                .toArray();
    }

    List<String> names() {
        return Stream.concat(numberNames.stream(), encoders.stream().flatMap(encoder -> encoder.names().stream()))
                .toList();
    }

    double[] apply(double[] numbers, @Nullable String[] texts) {
        checkShape(numbers.length, texts.length);
        NumberColumns.refuseInfinity(0, numbers);
        double[] point = Arrays.copyOf(numbers, dimensions());
        scaler.apply(point, keepsMissing);
        for (int i = 0, start = scaler.width(); i < texts.length; i++) {
            start = encoders.get(i).write(encoders.get(i).slot(texts[i]), keepsMissing, point, start);
        }
        return point;
    }

    /** Encodes the listed rows. Rows that need no change are not copied. */
    public Vectors apply(
            Inputs inputs, int[] rows, Precision precision, LongFunction<MemorySegment> allocator, Workers workers) {
        NumberColumns cells = NumberColumns.of(inputs.numbers(), inputs.size());
        int texts = inputs.textNames().size();
        if (rows.length > 0) {
            checkShape(cells.width(), texts);
        }
        boolean complete = inputs.isComplete(workers.threads()) || keepsMissing;
        Vectors numbers = cells.numbers();
        boolean unchanged = complete && scaler.scaling() == Scaling.NONE && encoders.isEmpty();

        if (numbers != null && unchanged && cells.precision() == precision && rows.length > 0) {
            if (isRange(rows)) {
                return numbers.slice(rows[0], rows[0] + rows.length);
            }
            // Sparse and narrow rows keep their form.
            if (numbers.isSparse() || numbers.precision() != precision) {
                return numbers.select(rows);
            }
        }
        int[][] slots = new int[Math.min(texts, encoders.size())][];
        Arrays.setAll(slots, i -> encoders.get(i).slots(inputs.text(i)));
        return RowBatches.generate(rows.length, dimensions(), precision, allocator, workers, () -> (at, point) -> {
            scaler.apply(cells.read(rows[at], point), complete);
            for (int i = 0, start = scaler.width(); i < slots.length; i++) {
                start = encoders.get(i).write(slots[i][inputs.text(i).code(rows[at]) + 1], keepsMissing, point, start);
            }
        });
    }

    private static boolean isRange(int[] rows) {
        return IntStream.range(0, rows.length).allMatch(i -> rows[i] == rows[0] + i);
    }

    private void checkShape(int numbers, int texts) {
        if (numbers != scaler.width() || texts != encoders.size()) {
            throw new IllegalArgumentException("row 0 has " + numbers + " columns of numbers and " + texts
                    + " of text, but the model has " + scaler.width() + " and " + encoders.size());
        }
    }
}
