package dev.kith.learn.table;

import dev.kith.learn.Inputs;
import dev.kith.learn.internal.numeric.Quantiles;
import dev.kith.learn.internal.numeric.RandomDraws;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.function.IntToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Asks the features whether near values of a target are near rows. It splits each column's variance between the
 * target's values into the part that a cubic in their order explains, and the rest. A quantity has mostly the first.
 * The codes of classes have mostly the second, since their order is arbitrary.
 */
final class ValueOrder {
    private static final int MAX_ROWS = 20_000;
    private static final int MAX_COLUMNS = 64;
    private static final int MIN_ROWS_OF_A_VALUE = 3;
    private static final int DEGREE = 3;

    /** A column counts if it differs between the values by this many standard errors more than by chance. */
    private static final double MIN_EVIDENCE = 6;

    /** A column that is nearly constant has too few different rows to be tested. */
    private static final double MIN_VARIANCE_OF_RANKS = 0.01;

    /** The smooth share from which the values are ordered. */
    private static final double MIN_SMOOTH_SHARE = 0.6;

    /** One smooth column settles it, if its cubic explains this many times more than an arbitrary order would. */
    private static final double MIN_SMOOTH_RATIO = 30;

    /** Classes need columns of whose variance they explain this share. */
    private static final double MIN_CLASS_SHARE = 0.2;

    /** For each row, its value's place in their order; and the rows of each value. */
    private final int[] levels;

    private final double[] sizes;

    /** Polynomials in the order of the values, of degree 0 and up, orthonormal over the rows. */
    private final double[][] polynomials = new double[DEGREE + 1][];

    private ValueOrder(double[] targets) {
        double[] values = Arrays.stream(targets).sorted().distinct().toArray();
        levels = Arrays.stream(targets)
                .mapToInt(target -> Arrays.binarySearch(values, target))
                .toArray();
        sizes = new double[values.length];
        IntStream.of(levels).forEach(level -> sizes[level]++);
        for (int degree = 0; degree <= DEGREE; degree++) {
            int power = degree;
            double[] next = IntStream.range(0, sizes.length)
                    .mapToDouble(level -> Math.pow(2.0 * level / sizes.length - 1, power))
                    .toArray();
            for (double[] earlier : Arrays.copyOf(polynomials, degree)) {
                double overlap = product(next, earlier);
                Arrays.setAll(next, level -> next[level] - overlap * earlier[level]);
            }
            double length = Math.sqrt(product(next, next));
            polynomials[degree] =
                    Arrays.stream(next).map(value -> value / length).toArray();
        }
    }

    /** The task that the features point to, if they do. */
    static Optional<Task> of(double[] targets, Inputs inputs, int[] candidates) {
        int[] some = RandomDraws.sample(
                IntStream.of(candidates)
                        .filter(row -> !Double.isNaN(targets[row]))
                        .toArray(),
                MAX_ROWS,
                0);
        Map<Double, Long> counts = IntStream.of(some)
                .boxed()
                .collect(Collectors.groupingBy(row -> targets[row] + 0.0, Collectors.counting()));
        counts.values().removeIf(count -> count < MIN_ROWS_OF_A_VALUE);
        int[] rows = IntStream.of(some)
                .filter(row -> counts.containsKey(targets[row] + 0.0))
                .toArray();
        if (counts.size() <= 2 * DEGREE || rows.length < some.length / 2) {
            return Optional.empty();
        }
        ValueOrder order = new ValueOrder(
                IntStream.of(rows).mapToDouble(row -> targets[row] + 0.0).toArray());
        return order.judge(columns(inputs, rows)
                .map(Quantiles::ranks)
                .map(order::split)
                .flatMap(Optional::stream)
                .toList());
    }

    /** Some columns of numbers, and the indicator of some categories. A missing number counts as the least. */
    private static Stream<double[]> columns(Inputs inputs, int[] rows) {
        Stream<IntToDoubleFunction> numbers = inputs.numbers().stream()
                .flatMap(table -> IntStream.of(RandomDraws.subset(table.dimensions(), MAX_COLUMNS, new Random(0)))
                        .mapToObj(column -> row -> Double.isNaN(table.get(row, column))
                                ? Double.NEGATIVE_INFINITY
                                : table.get(row, column)));
        Stream<IntToDoubleFunction> indicators = IntStream.range(
                        0, inputs.textNames().size())
                .mapToObj(inputs::text)
                .filter(text -> text.classes().size() <= MAX_COLUMNS)
                .flatMap(text -> IntStream.range(0, text.classes().size())
                        .mapToObj(code -> row -> text.code(row) == code ? 1 : 0));
        return Stream.concat(numbers, indicators.limit(MAX_COLUMNS))
                .map(column -> IntStream.of(rows).mapToDouble(column).toArray());
    }

    /** Shares of a column's variance beyond chance, and the cubic's mean square over that of the rest. */
    private record Split(double between, double smooth, double ratio) {}

    private Optional<Split> split(double[] ranks) {
        double[] means = new double[sizes.length];
        double total = 0;
        for (int row = 0; row < ranks.length; row++) {
            means[levels[row]] += (ranks[row] - 0.5) / sizes[levels[row]];
            total += (ranks[row] - 0.5) * (ranks[row] - 0.5);
        }
        double between = product(means, means);
        double smooth = Stream.of(polynomials)
                .mapToDouble(polynomial -> Math.pow(product(means, polynomial), 2))
                .sum();
        int freedom = sizes.length - 1;
        double noise = Math.max(0, total - between) / (ranks.length - sizes.length);
        boolean differs = between - freedom * noise > MIN_EVIDENCE * noise * Math.sqrt(2.0 * freedom)
                || smooth - DEGREE * noise > MIN_EVIDENCE * noise * 2 * DEGREE;
        if (!differs || total < MIN_VARIANCE_OF_RANKS * ranks.length) {
            return Optional.empty();
        }
        double ratio = smooth / DEGREE / (Math.max(0, between - smooth) / (freedom - DEGREE));
        return Optional.of(new Split((between - freedom * noise) / total, (smooth - DEGREE * noise) / total, ratio));
    }

    private Optional<Task> judge(List<Split> splits) {
        double between = splits.stream().mapToDouble(Split::between).sum();
        double smooth = splits.stream().mapToDouble(Split::smooth).sum();
        if (smooth > MIN_SMOOTH_SHARE * between
                || splits.stream()
                        .anyMatch(split ->
                                split.smooth > MIN_SMOOTH_SHARE * split.between && split.ratio > MIN_SMOOTH_RATIO)) {
            return Optional.of(Task.REGRESS);
        }
        return splits.stream().anyMatch(split -> split.between > MIN_CLASS_SHARE)
                ? Optional.of(Task.CLASSIFY)
                : Optional.empty();
    }

    /** The sum over the rows of the product of two functions of the value. */
    private double product(double[] one, double[] other) {
        return IntStream.range(0, sizes.length)
                .mapToDouble(level -> sizes[level] * one[level] * other[level])
                .sum();
    }
}
