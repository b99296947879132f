package dev.kith.internal.linalg;

import dev.kith.internal.exec.Workers;
import dev.kith.internal.kernel.DenseKernel;
import java.util.Arrays;

/** Finds the directions in which points reach farthest from the origin, by orthogonal iteration. */
public final class PrincipalAxes {
    /** A direction that shrinks by more than this when the earlier ones are taken out holds only rounding. */
    private static final float MIN_SHARE = 1e-5f;

    private PrincipalAxes() {}

    /**
     * Returns {@code axes} vectors, one after another and roughly the strongest first. They are orthonormal, except
     * that they are zero where the points span fewer directions.
     *
     * @param points at least {@code axes} points, whose starts are {@code stride} apart
     */
    public static float[] principal(
            float[] points, int count, int stride, int dimensions, int axes, int iterations, Workers workers) {
        PackedMatrix byPoint = PackedMatrix.of(points, count, stride, dimensions);
        PackedMatrix byColumn =
                PackedMatrix.of(PackedMatrix.transpose(points, count, stride, dimensions), dimensions, count, count);
        float[] basis = orthonormal(points, stride, axes, dimensions);
        for (int iteration = 0; iteration < iterations; iteration++) {
            float[] weights = byPoint.multiply(basis, dimensions, axes, workers);
            basis = orthonormal(
                    byColumn.multiply(weights, byPoint.width(), axes, workers), byColumn.width(), axes, dimensions);
        }
        return basis;
    }

    /** Gram-Schmidt, twice over, which is what makes it accurate in floats. */
    private static float[] orthonormal(float[] vectors, int stride, int count, int dimensions) {
        float[] stripes = new float[DenseKernel.STRIPES];
        float[][] basis = new float[count][];
        float[] flat = new float[count * dimensions];
        for (int next = 0; next < count; next++) {
            float[] vector = Arrays.copyOfRange(vectors, next * stride, next * stride + dimensions);
            normalize(vector, 0);
            for (int pass = 0; pass < 2; pass++) {
                for (int earlier = 0; earlier < next; earlier++) {
                    subtract(
                            vector,
                            basis[earlier],
                            DenseKernel.INSTANCE.dot(vector, 0, basis[earlier], 0, dimensions, stripes));
                }
                normalize(vector, pass == 0 ? MIN_SHARE : 0.5f);
            }
            basis[next] = vector;
            System.arraycopy(vector, 0, flat, next * dimensions, dimensions);
        }
        return flat;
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
