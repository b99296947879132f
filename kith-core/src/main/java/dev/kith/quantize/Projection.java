package dev.kith.quantize;

import static dev.kith.kernel.DenseKernel.PANEL_COLUMNS;

import dev.kith.kernel.DenseKernel;
import dev.kith.search.Workers;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Decides whether searching the leading principal components alone would pay, and how many.
 *
 * <p>Distances there are lower bounds, so the price is the rows that look near and are not. That is measured on
 * held-out points. Explained variance would mislead: a few axes can tell clusters apart, and still say nothing about
 * the neighbours inside one.
 */
final class Projection {
    static final int SAMPLE = 2048;
    static final int FEWEST_DIMENSIONS = 96;

    private static final int HELD_OUT = 48;
    private static final int MOST_AXES = 256;
    private static final int ITERATIONS = 2;
    private static final int TYPICAL_K = 10;

    /** Rows that look near grow faster than the neighbours do, from a sample to all rows. */
    private static final double GROWTH = 1.5;

    /** A projection must promise this much, since the promise is rough. */
    private static final double LEAST_GAIN = 1.3;

    private Projection() {}

    /**
     * The axes to project on, or null.
     *
     * @param sample {@link #SAMPLE} points, {@code stride} apart
     * @param rowsScanned about how many codes a search reads
     */
    static @Nullable Matrix choose(float[] sample, int stride, int dimensions, double rowsScanned, Workers workers) {
        int count = SAMPLE - HELD_OUT;
        int axes = Math.min(MOST_AXES, dimensions / 2) & -PANEL_COLUMNS;
        float[] basis = Subspace.principal(sample, count, stride, dimensions, axes, ITERATIONS, workers);
        float[] projected = Matrix.of(basis, axes, dimensions, dimensions).multiply(sample, stride, SAMPLE, workers);
        float[][] whole = squares(sample, stride, dimensions, workers);
        int best = 0;
        double leastCost = Costs.search(rowsScanned, dimensions, TYPICAL_K, dimensions) / LEAST_GAIN;
        for (int kept = PANEL_COLUMNS; kept <= axes; kept += PANEL_COLUMNS) {
            double lookNear = lookNear(whole, squares(projected, axes, kept, workers));
            double cost = Costs.search(rowsScanned, kept, TYPICAL_K * Math.pow(lookNear, GROWTH), dimensions)
                    + Costs.projection(dimensions, kept);
            if (cost < leastCost) {
                best = kept;
                leastCost = cost;
            }
        }
        return best == 0 ? null : Matrix.of(basis, best, dimensions, dimensions);
    }

    /** How many points, on average, seem as near to a held-out point as its nearest really is. */
    private static double lookNear(float[][] whole, float[][] projected) {
        double total = 0;
        for (int i = 0; i < HELD_OUT; i++) {
            float nearest = Float.POSITIVE_INFINITY;
            for (float square : whole[i]) {
                nearest = Math.min(nearest, square);
            }
            total += Math.max(1, DenseKernel.INSTANCE.countAtMost(projected[i], projected[i].length, nearest));
        }
        return total / HELD_OUT;
    }

    /** The squared distances from each held-out point to the others, over the first coordinates. */
    private static float[][] squares(float[] points, int stride, int dimensions, Workers workers) {
        int count = SAMPLE - HELD_OUT;
        Matrix heldOut =
                Matrix.of(Arrays.copyOfRange(points, count * stride, SAMPLE * stride), HELD_OUT, stride, dimensions);
        float[] dots = heldOut.multiply(points, stride, SAMPLE, workers);
        float[] stripes = new float[DenseKernel.STRIPES];
        float[][] squares = new float[HELD_OUT][count];
        for (int point = 0; point < count; point++) {
            float length =
                    DenseKernel.INSTANCE.dot(points, point * stride, points, point * stride, dimensions, stripes);
            for (int i = 0; i < HELD_OUT; i++) {
                squares[i][point] =
                        length + dots[(count + i) * heldOut.width() + i] - 2 * dots[point * heldOut.width() + i];
            }
        }
        return squares;
    }
}
