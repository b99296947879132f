package dev.kith.quantize;

import static dev.kith.kernel.CodeKernel.STAGE_COORDINATES;

import dev.kith.kernel.DenseKernel;
import dev.kith.search.Workers;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Decides whether turning the points to their principal components would pay, and how many to keep.
 *
 * <p>Distances over the leading axes are lower bounds, so their worth is in how few rows look near and are not. That is
 * measured on held-out points. Explained variance would mislead: a few axes can tell clusters apart, and still say
 * nothing about the neighbours inside one.
 */
final class Projection {
    static final int FEWEST_ROWS = 8192;
    static final int FEWEST_DIMENSIONS = 2 * STAGE_COORDINATES;

    private static final int JUDGES = 2048;
    private static final int HELD_OUT = 48;
    private static final int LARGEST_SAMPLE = 8192;
    private static final int SAMPLE_FLOATS = 3 << 20;
    private static final int MOST_AXES = 384;
    private static final int ITERATIONS = 2;
    private static final int TYPICAL_K = 10;

    /** Rows that look near grow faster than the neighbours do, from a sample to all rows. */
    private static final double GROWTH = 1.5;

    /** A projection must promise this much, since the promise is rough. */
    private static final double LEAST_GAIN = 1.15;

    private Projection() {}

    static int sampleSize(int rows, int dimensions) {
        return Math.clamp(Math.min(rows / 8, SAMPLE_FLOATS / dimensions), JUDGES, LARGEST_SAMPLE);
    }

    /**
     * The axes to project on, or null.
     *
     * @param sample {@link #sampleSize} points, {@code stride} apart
     */
    static @Nullable Matrix choose(float[] sample, int stride, int dimensions, Reading reading, Workers workers) {
        int size = sample.length / stride;
        int axes = Math.min(MOST_AXES, dimensions);
        float[] basis = Subspace.principal(sample, size - HELD_OUT, stride, dimensions, axes, ITERATIONS, workers);
        Matrix all = Matrix.of(basis, axes, dimensions, dimensions);
        float[] judges = Arrays.copyOfRange(sample, (size - JUDGES) * stride, size * stride);

        float[] nearest = new float[HELD_OUT];
        float[] columns = Matrix.transpose(judges, JUDGES, stride, dimensions);
        double[] plain = candidates(columns, dimensions, nearest, true, workers);
        columns = Matrix.transpose(all.multiply(judges, stride, JUDGES, workers), JUDGES, all.width(), axes);
        double[] turned = candidates(columns, axes, nearest, false, workers);

        int best = 0;
        double leastCost = reading.nanos(plain, plain.length, dimensions) / LEAST_GAIN;
        for (int stages = 1; stages <= turned.length; stages++) {
            int kept = Math.min(axes, stages * STAGE_COORDINATES);
            double cost = reading.nanos(turned, stages, dimensions) + Costs.projection(dimensions, kept);
            if (cost < leastCost) {
                best = kept;
                leastCost = cost;
            }
        }
        return best == 0 ? null : Matrix.of(basis, best, dimensions, dimensions);
    }

    /**
     * For each stage, about how many rows seem after it to be among a query's nearest.
     *
     * @param nearest the true squared distance from each held-out point to its nearest, which whole columns fill in
     */
    private static double[] candidates(float[] columns, int axes, float[] nearest, boolean isWhole, Workers workers) {
        int stages = Math.ceilDiv(axes, STAGE_COORDINATES);
        int[][] lookNear = new int[HELD_OUT][stages];
        workers.silent().run("projecting", HELD_OUT, 1, () -> (point, _) -> {
            float[][] squares = partialSquares(columns, axes, JUDGES - HELD_OUT + point);
            if (isWhole) {
                nearest[point] = DenseKernel.INSTANCE.least(squares[stages - 1], squares[0].length);
            }
            for (int stage = 0; stage < stages; stage++) {
                lookNear[point][stage] =
                        DenseKernel.INSTANCE.countAtMost(squares[stage], squares[0].length, nearest[point]);
            }
        });
        double[] candidates = new double[stages];
        for (int stage = 0; stage < stages; stage++) {
            double total = 0;
            for (int[] counts : lookNear) {
                total += Math.max(1, counts[stage]);
            }
            candidates[stage] = TYPICAL_K * StrictMath.pow(total / HELD_OUT, GROWTH);
        }
        return candidates;
    }

    /** The squared distances from one point to those that are not held out, up to the end of each stage. */
    private static float[][] partialSquares(float[] columns, int axes, int point) {
        float[][] squares = new float[Math.ceilDiv(axes, STAGE_COORDINATES)][];
        float[] total = new float[JUDGES - HELD_OUT];
        float[] column = new float[total.length];
        for (int axis = 0; axis < axes; axis++) {
            System.arraycopy(columns, axis * JUDGES, column, 0, column.length);
            float value = columns[axis * JUDGES + point];
            for (int i = 0; i < total.length; i++) {
                total[i] += (column[i] - value) * (column[i] - value);
            }
            if ((axis + 1) % STAGE_COORDINATES == 0 || axis + 1 == axes) {
                squares[axis / STAGE_COORDINATES] = total.clone();
            }
        }
        return squares;
    }
}
