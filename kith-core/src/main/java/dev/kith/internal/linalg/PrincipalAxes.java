package dev.kith.internal.linalg;

import dev.kith.internal.exec.Workers;
import dev.kith.internal.kernel.DenseKernel;
import java.util.Arrays;

/** Finds the directions in which points reach farthest from the origin, by orthogonal iteration. */
public final class PrincipalAxes {
    /** A direction that shrinks by more than this when the earlier ones are taken out holds only rounding. */
    private static final float MIN_SHARE = 1e-5f;

    private static final int BLOCK = 16;

    private PrincipalAxes() {}

    /**
     * Returns {@code axes} vectors, one after another and roughly the strongest first. They are orthonormal, except
     * that they are zero where the points span fewer directions.
     *
     * @param points at least {@code axes} points, whose starts are {@code stride} apart
     */
    public static float[] principal(
            float[] points, int count, int stride, int dimensions, int axes, int iterations, Workers workers) {
        PackedMatrix byPoint = PackedMatrix.of(points, count, stride, dimensions, workers);
        PackedMatrix byColumn = PackedMatrix.ofColumns(points, count, stride, dimensions, workers);
        float[] basis = orthonormal(points, stride, axes, dimensions, workers);
        for (int iteration = 0; iteration < iterations; iteration++) {
            float[] weights = byPoint.multiply(basis, dimensions, axes, workers);
            basis = orthonormal(
                    byColumn.multiply(weights, byPoint.width(), axes, workers),
                    byColumn.width(),
                    axes,
                    dimensions,
                    workers);
        }
        return basis;
    }

    /** Gram-Schmidt, twice over, which is what makes it accurate in floats. */
    private static float[] orthonormal(float[] vectors, int stride, int count, int dimensions, Workers workers) {
        float[][] basis = new float[count][];
        for (int i = 0; i < count; i++) {
            basis[i] = Arrays.copyOfRange(vectors, i * stride, i * stride + dimensions);
            normalize(basis[i], 0);
        }
        orthogonalize(basis, MIN_SHARE, workers);
        orthogonalize(basis, 0.5f, workers);
        float[] flat = new float[count * dimensions];
        for (int i = 0; i < count; i++) {
            System.arraycopy(basis[i], 0, flat, i * dimensions, dimensions);
        }
        return flat;
    }

    /** Finishes a block of vectors on one thread, and then takes it out of all later vectors on all threads. */
    private static void orthogonalize(float[][] basis, float minShare, Workers workers) {
        for (int block = 0; block < basis.length; block += BLOCK) {
            int first = block;
            int end = Math.min(basis.length, first + BLOCK);
            for (int next = first; next < end; next++) {
                takeOut(basis, first, next, basis[next]);
                normalize(basis[next], minShare);
            }
            workers.silent().run("projecting", basis.length - end, BLOCK, () -> (from, to) -> {
                for (int later = end + from; later < end + to; later++) {
                    takeOut(basis, first, end, basis[later]);
                }
            });
        }
    }

    private static void takeOut(float[][] basis, int from, int to, float[] vector) {
        float[] stripes = new float[DenseKernel.STRIPES];
        for (int i = from; i < to; i++) {
            subtract(vector, basis[i], DenseKernel.INSTANCE.dot(vector, 0, basis[i], 0, vector.length, stripes));
        }
    }

    private static void subtract(float[] vector, float[] direction, float share) {
        for (int i = 0; i < vector.length; i++) {
            vector[i] -= share * direction[i];
        }
    }

    /** Scales a vector to length 1, or clears it if it is no longer than {@code least}. */
    private static void normalize(float[] vector, float least) {
        double square = 0;
        for (float value : vector) {
            square += (double) value * value;
        }
        double length = Math.sqrt(square);
        boolean usable = length > least && Double.isFinite(length);
        for (int i = 0; i < vector.length; i++) {
            vector[i] = usable ? (float) (vector[i] / length) : 0;
        }
    }
}
