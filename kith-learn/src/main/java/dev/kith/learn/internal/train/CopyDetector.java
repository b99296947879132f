package dev.kith.learn.internal.train;

import dev.kith.learn.internal.numeric.KeySort;
import dev.kith.learn.internal.numeric.Quantiles;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.BiPredicate;
import java.util.function.DoublePredicate;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;

/**
 * Compares columns with one target on a sample of rows. A few pairs of rows rule out nearly every column, so only a
 * likely copy costs a sort. A column gives NaN where it is missing.
 */
final class CopyDetector {
    /** Fewer rows can agree by chance. */
    private static final int MIN_ROWS = 20;

    /** A copy may differ in a few rows, as after a correction. */
    private static final double MIN_AGREEMENT = 0.99;

    private static final double MIN_RANK_CORRELATION = 0.9995;
    private static final int PAIRS = 32;

    /** A copy agrees with the target on nearly every pair, and an unrelated column on about half. */
    private static final double MIN_AGREEING_PAIRS = 0.7;

    private final int[] sample;
    private final IntToDoubleFunction target;
    private final boolean isQuantity;

    /** Pairs of rows whose targets rise, and pairs whose targets are equal. */
    private final List<int[]> rising = new ArrayList<>();

    private final List<int[]> level = new ArrayList<>();

    CopyDetector(int[] sample, IntToDoubleFunction target, boolean isQuantity) {
        this.isQuantity = isQuantity;
        this.sample = sample;
        this.target = target;
        int[] order = KeySort.byValue(sample, target);
        int[] starts = IntStream.rangeClosed(0, order.length)
                .filter(i -> i == 0
                        || i == order.length
                        || target.applyAsDouble(order[i]) > target.applyAsDouble(order[i - 1]))
                .toArray();
        // Where rows repeat, as a patient's visits do, any measurement matches a quantity of many values one to one.
        boolean canBeRenamed = !isQuantity || Math.pow(starts.length - 1, 2) <= order.length;
        Random random = new Random(0);
        for (int pair = 0; pair < PAIRS && starts.length > 2; pair++) {
            int cut = starts[random.nextInt(1, starts.length - 1)];
            rising.add(new int[] {order[random.nextInt(cut)], order[random.nextInt(cut, order.length)]});
            int place = random.nextInt(1, order.length);
            if (canBeRenamed && Arrays.binarySearch(starts, place) < 0) {
                level.add(new int[] {order[place - 1], order[place]});
            }
        }
    }

    /** Whether each value of the column stands for one of the target, and the other way round. */
    boolean isRenamedBy(IntToDoubleFunction column) {
        return !level.isEmpty()
                && mostly(rising, column, gap -> gap != 0)
                && mostly(level, column, gap -> gap == 0)
                && holds(column, (values, targets) -> determines(values, targets) && determines(targets, values));
    }

    /** Whether the target is a quantity, and the column rises or falls with it. */
    boolean isOrderedBy(IntToDoubleFunction column) {
        return isQuantity
                && (mostly(rising, column, gap -> gap > 0) || mostly(rising, column, gap -> gap < 0))
                && holds(column, CopyDetector::keepsOrder);
    }

    private static boolean mostly(List<int[]> pairs, IntToDoubleFunction column, DoublePredicate agrees) {
        int present = 0;
        int agreeing = 0;
        for (int[] pair : pairs) {
            double gap = column.applyAsDouble(pair[1]) - column.applyAsDouble(pair[0]);
            if (!Double.isNaN(gap)) {
                present++;
                agreeing += agrees.test(gap) ? 1 : 0;
            }
        }
        return agreeing >= MIN_AGREEING_PAIRS * present;
    }

    /** Tests the column's values against the targets, on all the rows of the sample that have one. */
    private boolean holds(IntToDoubleFunction column, BiPredicate<double[], double[]> test) {
        int[] rows = IntStream.of(sample)
                .filter(row -> !Double.isNaN(column.applyAsDouble(row)))
                .toArray();
        return rows.length >= Math.max(MIN_ROWS, sample.length / 2)
                && test.test(
                        IntStream.of(rows).mapToDouble(column).toArray(),
                        IntStream.of(rows).mapToDouble(target).toArray());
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
