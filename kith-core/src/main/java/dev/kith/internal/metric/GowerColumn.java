package dev.kith.internal.metric;

import dev.kith.internal.store.Rows;
import dev.kith.internal.store.Sections;
import java.util.List;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/**
 * How one column counts in Gower's distance ("A general coefficient of similarity and some of its properties", 1971).
 *
 * @param low the least value that it had when it was fitted
 * @param range the gap that counts as 1; or 0 if values are only equal or not, as in categories and constant columns
 */
public record GowerColumn(boolean isCategorical, double weight, double low, double range) {
    // Within these, no product of a weight leaves the range of a float.
    private static final double MIN_WEIGHT = 1e-9;
    private static final double MAX_WEIGHT = 1e9;

    private static final int STORED_NUMBERS = 4;

    /** Columns that have no ranges yet. With no weights, each has the weight 1. */
    public static List<GowerColumn> declare(boolean[] categorical, double[] weights) {
        if (weights.length != 0 && weights.length != categorical.length) {
            throw new IllegalArgumentException(
                    "there are " + categorical.length + " columns but " + weights.length + " weights");
        }
        for (int column = 0; column < weights.length; column++) {
            if (weights[column] != 0 && !(weights[column] >= MIN_WEIGHT && weights[column] <= MAX_WEIGHT)) {
                throw new IllegalArgumentException(
                        "the weight of column " + column + " must be 0 or from 1e-9 to 1e9, not " + weights[column]);
            }
        }
        if (weights.length != 0 && DoubleStream.of(weights).sum() == 0) {
            throw new IllegalArgumentException("at least one column needs a weight above 0");
        }
        return IntStream.range(0, categorical.length)
                .mapToObj(i -> new GowerColumn(categorical[i], weights.length == 0 ? 1 : weights[i], 0, 0))
                .toList();
    }

    /** Measures the ranges. If no columns are declared, all are numeric. */
    static List<GowerColumn> fit(List<GowerColumn> declared, Rows rows) {
        List<GowerColumn> columns =
                declared.isEmpty() ? declare(new boolean[rows.dimensions()], new double[0]) : declared;
        ColumnRanges ranges = ColumnRanges.of(rows);
        return IntStream.range(0, columns.size())
                .mapToObj(i -> columns.get(i).isCategorical
                        ? columns.get(i)
                        : new GowerColumn(false, columns.get(i).weight, ranges.lows()[i], ranges.range(i)))
                .toList();
    }

    static List<GowerColumn> open(Sections sections) {
        double[] all = sections.doubles("columns");
        return IntStream.iterate(0, at -> at < all.length, at -> at + STORED_NUMBERS)
                .mapToObj(at -> new GowerColumn(all[at] != 0, all[at + 1], all[at + 2], all[at + 3]))
                .toList();
    }

    static void save(List<GowerColumn> columns, Sections sections) {
        sections.put(
                "columns",
                columns.stream()
                        .flatMapToDouble(c -> DoubleStream.of(c.isCategorical ? 1 : 0, c.weight, c.low, c.range))
                        .toArray());
    }

    /** The dissimilarity of two values that are not missing. It exceeds 1 only for values beyond the range. */
    double gap(double one, double other) {
        return range == 0 ? (one == other ? 0 : 1) : Math.abs(one - other) / range;
    }
}
