package dev.kith.learn.curse;

import java.util.List;
import java.util.SplittableRandom;
import java.util.function.BiFunction;

/**
 * Four experiments that show how nearest neighbours fail as columns are added. A dimension's figures depend only on the
 * rows, k and the seed, not on the other dimensions that are listed.
 *
 * @param dimensions the column counts to try
 * @param rows the points in each generated table
 * @param k the neighbours that vote, and that a cube must hold
 * @param seed the seed of all generated points
 */
public record Curse(List<Integer> dimensions, int rows, int k, long seed) {
    /** The most columns that an experiment may have. */
    public static final int MAX_DIMENSIONS = 100_000;

    /** The most numbers, rows times columns, that a generated table may hold. */
    public static final long MAX_NUMBERS = 200_000_000;

    /** The fewest rows that an experiment may have. */
    public static final int MIN_ROWS = 10;

    /** Checks the settings, and sorts the dimensions. */
    public Curse {
        dimensions = dimensions.stream().distinct().sorted().toList();
        if (dimensions.isEmpty() || dimensions.getFirst() < 1 || dimensions.getLast() > MAX_DIMENSIONS) {
            throw new IllegalArgumentException(
                    "dimensions must be from 1 to " + MAX_DIMENSIONS + ", not " + dimensions);
        }
        if (rows < MIN_ROWS) {
            throw new IllegalArgumentException("the experiments need at least " + MIN_ROWS + " rows, not " + rows);
        }
        if (k < 1 || k > rows) {
            throw new IllegalArgumentException("k must be from 1 to the " + rows + " rows, not " + k);
        }
        if ((long) rows * dimensions.getLast() > MAX_NUMBERS) {
            throw new IllegalArgumentException(rows + " rows of " + dimensions.getLast()
                    + " dimensions are more than the limit of " + MAX_NUMBERS + " numbers");
        }
    }

    /** How alike the distances among normal points become. */
    public List<Concentration> concentration() {
        return each((dimension, random) -> Concentration.measure(dimension, rows, random));
    }

    /** How large a neighbourhood in the unit cube must be, and how many rows keep one with the given edge filled. */
    public List<Cube> cubes(double edge) {
        return dimensions.stream().map(dimension -> Cube.of(dimension, k, edge)).toList();
    }

    /** How a classifier fares when all columns but one are noise. */
    public List<Dilution> dilution() {
        return each((dimension, random) -> Dilution.measure(dimension, rows, k, random));
    }

    /** The bias and variance of regression, for each dimension and for k = 1, 2, 5, 10 and so on. */
    public List<Tradeoff> tradeoff() {
        return each((dimension, random) -> Tradeoff.measure(dimension, rows, random)).stream()
                .flatMap(List::stream)
                .toList();
    }

    private <T> List<T> each(BiFunction<Integer, SplittableRandom, T> experiment) {
        long base = new SplittableRandom(seed).nextLong();
        return dimensions.stream()
                .map(dimension -> experiment.apply(dimension, new SplittableRandom(base + dimension)))
                .toList();
    }
}
