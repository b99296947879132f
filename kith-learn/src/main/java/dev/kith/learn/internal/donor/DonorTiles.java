package dev.kith.learn.internal.donor;

import java.util.Arrays;
import java.util.concurrent.atomic.AtomicReferenceArray;
import java.util.stream.IntStream;

/**
 * Donors packed in tiles, so that one dot product with each tells which of them may lie within each query's bound.
 *
 * <p>With m = 1 for a feature that is present, and x = 0 for one that is not, a donor y is within the mean square t of
 * the query x if the sum over the features of (x² - t mx) my + mx y² - 2 x y is at most 0. That is a dot product, and
 * the bound is part of the query's side. The squares are shrunk by more than floats can err, so no donor is missed.
 */
final class DonorTiles {
    /** Tiles double from the first size to the largest, so that the bound is tight before most donors are seen. */
    private static final int FIRST_TILE = 32;

    /** A tile of about this many floats stays in the second cache, unless that would make its loops too short. */
    private static final int FLOATS_PER_TILE = 1 << 16;

    private static final int MIN_FULL_TILE = 256;

    /** A query or a bound beyond this would overflow floats, and passes all donors. */
    private static final double MAX_BOUND = 1e12;

    private final Donors donors;
    private final int[] listed;

    /** Where each tile starts, and then the number of donors. */
    private final int[] starts;

    /** The tiles that have been kept, each with an array for each term of the dot product. */
    private final AtomicReferenceArray<float[][]> kept;

    private final int width;

    /** A float sum of n terms errs by less than n units in the last place of the sum of their sizes. */
    private final double margin;

    DonorTiles(Donors donors, int[] listed) {
        this.donors = donors;
        this.listed = listed;
        int features = donors.features();
        this.width = 2 * features + donors.start(features);
        this.margin = 2.0 * (width + 4) * Math.ulp(1f);
        int full = Math.max(MIN_FULL_TILE, Integer.highestOneBit(FLOATS_PER_TILE / width));
        IntStream firsts =
                IntStream.iterate(0, from -> from < listed.length, from -> from + Math.clamp(from, FIRST_TILE, full));
        this.starts = IntStream.concat(firsts, IntStream.of(listed.length)).toArray();
        this.kept = new AtomicReferenceArray<>(starts.length - 1);
    }

    /** The length of a query's side. */
    int width() {
        return width;
    }

    int count() {
        return kept.length();
    }

    /** The place in {@link #listed} of a tile's first donor. */
    int start(int tile) {
        return starts[tile];
    }

    /** A tile that is packed on the first call, for queries that are too few to repay that each time. */
    float[][] kept(int tile) {
        return kept.updateAndGet(tile, known -> known == null ? pack(tile, new float[0][]) : known);
    }

    /** The donors in the order of the tiles. */
    int[] listed() {
        return listed;
    }

    /** Writes a query's side for a bound on the mean square. */
    void writeQuery(double[] point, double bound, float[] side) {
        int features = donors.features();
        if (!(bound < MAX_BOUND && write(point, side, features, 0, -2) < MAX_BOUND)) {
            Arrays.fill(side, 0);
            return;
        }
        for (int feature = 0; feature < features; feature++) {
            side[feature] -= (float) (side[features + feature] * (bound * (1 + margin) + Float.MIN_NORMAL));
        }
    }

    /** Packs a tile anew, over an earlier one if that has its size. */
    float[][] pack(int number, float[][] earlier) {
        int from = starts[number];
        int size = starts[number + 1] - from;
        float[][] tile = earlier.length > 0 && earlier[0].length == size ? earlier : new float[width][size];
        double[] point = new double[donors.start(donors.features())];
        float[] side = new float[width];
        for (int i = 0; i < size; i++) {
            write(donors.points().row(listed[from + i], point), side, 0, donors.features(), 1);
            for (int term = 0; term < width; term++) {
                tile[term][i] = side[term];
            }
        }
        return tile;
    }

    /** Writes the masks, the squares and the centred values times a factor, and returns the sum of the squares. */
    private double write(double[] point, float[] side, int masksAt, int squaresAt, int factor) {
        Arrays.fill(side, 0);
        double total = 0;
        for (int feature = 0; feature < donors.features(); feature++) {
            if (!Double.isNaN(point[donors.start(feature)])) {
                double square = 0;
                for (int column = donors.start(feature); column < donors.start(feature + 1); column++) {
                    double value = (point[column] - donors.mean(column)) * donors.scale();
                    side[2 * donors.features() + column] = (float) (factor * value);
                    square += value * value;
                }
                side[masksAt + feature] = 1;
                side[squaresAt + feature] = (float) (square * (1 - margin));
                total += square;
            }
        }
        return total;
    }
}
