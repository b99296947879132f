package dev.kith.learn.internal.donor;

import dev.kith.internal.linalg.PackedMatrix;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * Donors packed so that one matrix product tells which of them may lie within each query's bound.
 *
 * <p>With m = 1 for a feature that is present, and x = 0 for one that is not, a donor y is within the mean square t of
 * the query x if the sum over the features of (x² - t mx) my + mx y² - 2 x y is at most 0. That is a dot product, and
 * the bound is part of the query's side. The squares are shrunk by more than floats can err, so no donor is missed.
 */
final class DonorTiles {
    /** Tiles double from the first size to the largest, so that the bound is tight before most donors are seen. */
    private static final int FIRST_TILE = 32;

    static final int MAX_TILE = 256;

    /** A query or a bound beyond this would overflow floats, and passes all donors. */
    private static final double MAX_BOUND = 1e12;

    private final Donors donors;
    private final int[] listed;
    private final List<PackedMatrix> tiles = new ArrayList<>();
    private final int width;

    /** A float sum of n terms errs by less than n units in the last place of the sum of their sizes. */
    private final double margin;

    DonorTiles(Donors donors, int[] listed) {
        this.donors = donors;
        this.listed = listed;
        int features = donors.features();
        this.width = 2 * features + donors.start(features);
        this.margin = 2.0 * (width + 4) * Math.ulp(1f);
        double[] point = new double[donors.start(features)];
        for (int from = 0, size = FIRST_TILE; from < listed.length; from += size, size = Math.min(MAX_TILE, from)) {
            int count = Math.min(size, listed.length - from);
            float[] rows = new float[count * width];
            for (int i = 0; i < count; i++) {
                write(donors.points().row(listed[from + i], point), rows, i * width, 0, features, 1);
            }
            tiles.add(PackedMatrix.of(rows, count, width, width));
        }
    }

    /** The length of a query's side. */
    int width() {
        return width;
    }

    List<PackedMatrix> tiles() {
        return tiles;
    }

    /** The donors in the order of the tiles. */
    int[] listed() {
        return listed;
    }

    /** Writes a query's side for a bound on the mean square. */
    void writeQuery(double[] point, double bound, float[] sides, int start) {
        int features = donors.features();
        Arrays.fill(sides, start, start + width, 0);
        boolean fits = bound < MAX_BOUND && write(point, sides, start, features, 0, -2) < MAX_BOUND;
        if (!fits) {
            Arrays.fill(sides, start, start + width, 0);
        }
        for (int feature = 0; feature < features && fits; feature++) {
            sides[start + feature] -=
                    (float) (sides[start + features + feature] * (bound * (1 + margin) + Float.MIN_NORMAL));
        }
    }

    /** Writes the masks, the squares and the centred values times a factor, and returns the sum of the squares. */
    private double write(double[] point, float[] side, int start, int masksAt, int squaresAt, int factor) {
        double total = 0;
        for (int feature = 0; feature < donors.features(); feature++) {
            if (!Double.isNaN(point[donors.start(feature)])) {
                double square = 0;
                for (int column = donors.start(feature); column < donors.start(feature + 1); column++) {
                    double value = (point[column] - donors.mean(column)) * donors.scale();
                    side[start + 2 * donors.features() + column] = (float) (factor * value);
                    square += value * value;
                }
                side[start + masksAt + feature] = 1;
                side[start + squaresAt + feature] = (float) (square * (1 - margin));
                total += square;
            }
        }
        return total;
    }
}
