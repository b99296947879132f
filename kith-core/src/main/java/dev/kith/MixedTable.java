package dev.kith;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * Turns columns of numbers, categories and booleans, with missing cells, into rows and a metric for Gower's distance.
 * Queries and new rows are another table with the same columns in the same order. Not thread-safe.
 *
 * {@snippet :
 * MixedTable customers = new MixedTable()
 *         .numbers(34, 51, Double.NaN)
 *         .categories("basic", "pro", "basic")
 *         .booleans(true, null, false);
 * Index index = Index.builder().metric(customers.metric()).build(customers.vectors());
 * Neighbors similar = index.search(new double[] {40, MixedTable.code("pro"), 1}, 2);
 * }
 */
public final class MixedTable {
    /** A double holds every whole number of this many bits. */
    private static final int CODE_BITS = 52;

    private final List<double[]> columns = new ArrayList<>();
    private final BitSet categorical = new BitSet();

    /** A table with no columns yet. */
    public MixedTable() {}

    /**
     * The number that stands for a category: a 52-bit hash of its text, which never changes. No list of categories need
     * be kept, and one that an index has not seen differs from all that it has.
     *
     * @param category the text, or null for a missing cell, which gives NaN
     */
    public static double code(@Nullable String category) {
        if (category == null) {
            return Double.NaN;
        }
        long hash = UUID.nameUUIDFromBytes(category.getBytes(UTF_8)).getLeastSignificantBits();
        return (double) (hash & ((1L << CODE_BITS) - 1));
    }

    /**
     * Adds a column of numbers, whose gaps count as shares of its range.
     *
     * @param cells a value for each row, or NaN where it is missing
     * @throws IllegalArgumentException if the other columns have another length
     */
    public MixedTable numbers(double... cells) {
        return add(cells.clone(), false);
    }

    /**
     * Adds a column of categories, which are either equal or not.
     *
     * @param cells a text for each row, or null where it is missing
     * @throws IllegalArgumentException if the other columns have another length
     */
    public MixedTable categories(@Nullable String... cells) {
        Map<@Nullable String, Double> known = new HashMap<>();
        double[] codes = new double[cells.length];
        Arrays.setAll(codes, row -> known.computeIfAbsent(cells[row], MixedTable::code));
        return add(codes, true);
    }

    /**
     * Adds a column of booleans, as the categories 0 and 1.
     *
     * @param cells a value for each row, or null where it is missing
     * @throws IllegalArgumentException if the other columns have another length
     */
    public MixedTable booleans(@Nullable Boolean... cells) {
        double[] codes = new double[cells.length];
        for (int row = 0; row < codes.length; row++) {
            Boolean cell = cells[row];
            codes[row] = cell == null ? Double.NaN : cell ? 1 : 0;
        }
        return add(codes, true);
    }

    /** The rows, as doubles. */
    public Vectors vectors() {
        int size = columns.isEmpty() ? 0 : columns.getFirst().length;
        return Vectors.generate(size, columns.size(), Precision.DOUBLE, (row, point) -> {
            for (int column = 0; column < point.length; column++) {
                point[column] = columns.get(column)[row];
            }
        });
    }

    /**
     * Gower's distance for these columns. The index that is built with it measures the ranges.
     *
     * @param weights one for each column, or none for equal weights
     * @throws IllegalArgumentException as {@link Metric#gower} does
     */
    public Metric metric(double... weights) {
        boolean[] flags = new boolean[columns.size()];
        categorical.stream().forEach(column -> flags[column] = true);
        return Metric.gower(flags, weights);
    }

    private MixedTable add(double[] cells, boolean isCategorical) {
        if (!columns.isEmpty() && cells.length != columns.getFirst().length) {
            throw new IllegalArgumentException("column " + columns.size() + " has " + cells.length
                    + " cells, but column 0 has " + columns.getFirst().length);
        }
        categorical.set(columns.size(), isCategorical);
        columns.add(cells);
        return this;
    }
}
