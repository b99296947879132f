package dev.kith.internal.codec;

import dev.kith.internal.cost.CostModel;
import dev.kith.internal.kernel.DenseKernel;
import dev.kith.internal.linalg.PackedMatrix;
import java.util.Arrays;

/** Estimates by a matrix product of floats. Only rounding separates these from the distances between the points. */
public final class FloatEstimator implements BlockEstimator {
    /** The queries whose products are made together. */
    private static final int GROUP = 16;

    /** Products of smaller floats underflow. */
    private static final double UNDERFLOW = 1e-15;

    private final int stride;
    private final float[] queries;
    private final float[] querySquares;

    /** What is left of a squared length when all that rounding can add to a squared distance is taken off. */
    private final float shrink;

    private final float[] group;
    private final float[] products = new float[GROUP * Estimates.CAPACITY];
    private final float[] rowSquares = new float[Estimates.CAPACITY];
    private final float[] squares = new float[Estimates.CAPACITY];
    private final float[] stripes = new float[DenseKernel.STRIPES];

    public FloatEstimator(CodeLayout layout, float[] queries, int count) {
        this.stride = layout.stride();
        this.queries = queries;
        this.querySquares = new float[count];
        this.shrink = 1 - PackedMatrix.rounding(stride);
        this.group = layout.newPoints(GROUP);
        measure(queries, count, querySquares);
    }

    @Override
    public void estimate(float[] rows, int count, Sink sink) {
        PackedMatrix matrix = PackedMatrix.of(rows, count, stride, stride);
        int width = matrix.width();
        measure(rows, count, rowSquares);
        Arrays.fill(rowSquares, count, width, Float.POSITIVE_INFINITY);
        for (int first = 0; first < querySquares.length; first += GROUP) {
            int members = Math.min(GROUP, querySquares.length - first);
            System.arraycopy(queries, first * stride, group, 0, members * stride);
            matrix.multiply(group, stride, members, products, width);
            for (int member = 0; member < members; member++) {
                DenseKernel.INSTANCE.toSquares(
                        products, member * width, rowSquares, querySquares[first + member], width, squares);
                sink.accept(first + member, squares, width, UNDERFLOW);
            }
        }
    }

    @Override
    public double nanos() {
        return CostModel.floatRow(stride);
    }

    private void measure(float[] points, int count, float[] into) {
        for (int i = 0; i < count; i++) {
            into[i] = shrink * DenseKernel.INSTANCE.dot(points, i * stride, points, i * stride, stride, stripes);
        }
    }
}
