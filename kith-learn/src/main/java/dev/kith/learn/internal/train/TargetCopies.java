package dev.kith.learn.internal.train;

import dev.kith.Vectors;
import dev.kith.learn.Dataset;
import dev.kith.learn.Inputs;
import dev.kith.learn.Labels;
import dev.kith.learn.Values;
import dev.kith.learn.internal.numeric.KeySort;
import dev.kith.learn.internal.numeric.Quantiles;
import dev.kith.learn.internal.numeric.RandomDraws;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;

/**
 * Finds features that restate the target: the same classes under other names, or the same numbers through a function
 * that keeps their order, such as a logarithm or another unit.
 */
public final class TargetCopies {
    /** Fewer rows can agree by chance. */
    private static final int MIN_ROWS = 20;

    private static final int MAX_SAMPLE = 2_000;

    /** A copy may differ in a few rows, as after a correction. */
    private static final double MIN_AGREEMENT = 0.99;

    private static final double MIN_RANK_CORRELATION = 0.9995;

    /** Wider rows are pixels or embeddings. */
    private static final int MAX_COLUMNS = 2_000;

    private TargetCopies() {}

    public static List<String> find(Dataset data) {
        Inputs inputs = data.inputs();
        int[] rows = RandomDraws.sample(data.usableRows(), MAX_SAMPLE, 0);
        List<IntToDoubleFunction> targets = switch (data.targets()) {
            case Labels<?> labels -> List.of(labels::code);
            case Values values ->
                IntStream.range(0, values.width())
                        .<IntToDoubleFunction>mapToObj(target -> row -> values.get(row, target))
                        .toList();
        };
        boolean ordered = data.targets() instanceof Values;
        List<String> copies = new ArrayList<>();
        for (int i = 0; i < inputs.numberNames().size() && inputs.columns() <= MAX_COLUMNS; i++) {
            int column = i;
            Vectors numbers = inputs.numbers().orElseThrow();
            if (targets.stream().anyMatch(target -> isCopy(rows, row -> numbers.get(row, column), target, ordered))) {
                copies.add(inputs.numberNames().get(column));
            }
        }
        for (int column = 0; column < inputs.textNames().size(); column++) {
            Labels<String> text = inputs.text(column);
            if (targets.stream()
                    .anyMatch(target ->
                            isCopy(rows, row -> text.isMissing(row) ? Double.NaN : text.code(row), target, false))) {
                copies.add(inputs.textNames().get(column));
            }
        }
        return copies;
    }

    private static boolean isCopy(
            int[] sample, IntToDoubleFunction column, IntToDoubleFunction target, boolean ordered) {
        int[] rows = IntStream.of(sample)
                .filter(row -> !Double.isNaN(column.applyAsDouble(row)))
                .toArray();
        if (rows.length < Math.max(MIN_ROWS, sample.length / 2)) {
            return false;
        }
        double[] values = IntStream.of(rows).mapToDouble(column).toArray();
        double[] targets = IntStream.of(rows).mapToDouble(target).toArray();
        return (ordered && keepsOrder(values, targets)) || (determines(values, targets) && determines(targets, values));
    }

    private static boolean keepsOrder(double[] values, double[] targets) {
        double[] one = Quantiles.ranks(values);
        double[] other = Quantiles.ranks(targets);
        double products = 0;
        double oneSquares = 0;
        double otherSquares = 0;
        for (int i = 0; i < one.length; i++) {
            products += (one[i] - 0.5) * (other[i] - 0.5);
            oneSquares += (one[i] - 0.5) * (one[i] - 0.5);
            otherSquares += (other[i] - 0.5) * (other[i] - 0.5);
        }
        return Math.abs(products) > MIN_RANK_CORRELATION * Math.sqrt(oneSquares * otherSquares);
    }

    /** Whether the keys repeat, and guessing by them avoids nearly all the mistakes of one guess for all rows. */
    private static boolean determines(double[] keys, double[] values) {
        int[] order = KeySort.byValue(IntStream.range(0, keys.length).toArray(), i -> keys[i]);
        int distinct = 0;
        int mistakes = 0;
        for (int start = 0, end = 1; end <= order.length; end++) {
            if (end == order.length || keys[order[end]] != keys[order[start]]) {
                distinct++;
                mistakes += end - start > 1
                        ? mistakes(Arrays.stream(order, start, end)
                                .mapToDouble(i -> values[i])
                                .toArray())
                        : 0;
                start = end;
            }
        }
        int blind = mistakes(values.clone());
        return 2 * distinct <= keys.length && blind >= MIN_ROWS / 4 && mistakes <= (1 - MIN_AGREEMENT) * blind;
    }

    /** The values that are not the commonest. It sorts them. */
    private static int mistakes(double[] values) {
        Arrays.sort(values);
        int longest = 0;
        for (int i = 0; i < values.length; i++) {
            longest += values[i] == values[i - longest] ? 1 : 0;
        }
        return values.length - longest;
    }
}
