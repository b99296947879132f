package dev.kith.internal.codec;

import static dev.kith.internal.kernel.CodeKernel.STEP_COORDINATES;

import dev.kith.internal.linalg.FloatArrays;

/**
 * {@link FloatSquares} without the Vector API, in loops that the JIT turns into vector instructions by itself. It does so
 * only where all arrays share one index, so each column and each query has an array of its own. These loops are
 * compiled far sooner than the vector kernels, which is what a short command needs.
 */
final class ColumnSquares extends FloatSquares {
    /** The sums of this many queries stay in the first cache, beside four columns. */
    private static final int QUERIES_PER_PASS = 8;

    private final float[][] columns;
    private final float[][] sums;

    ColumnSquares(CodeLayout layout, int blockSize, int groupSize) {
        super(layout, blockSize);
        this.columns = new float[stride][blockSize];
        this.sums = new float[groupSize][blockSize];
    }

    @Override
    void pack(float[] points, int count) {
        for (int axis = 0; axis < stride; axis++) {
            float[] column = columns[axis];
            for (int row = 0; row < count; row++) {
                column[row] = -2 * points[row * stride + axis];
            }
        }
    }

    @Override
    public void multiply(int firstQuery, int members) {
        for (int first = 0; first < members; first += QUERIES_PER_PASS) {
            int end = Math.min(members, first + QUERIES_PER_PASS);
            for (int member = first; member < end; member++) {
                start(querySquares[firstQuery + member], sums[member]);
            }
            for (int axis = 0; axis < stride; axis += STEP_COORDINATES) {
                for (int member = first; member < end; member++) {
                    FloatArrays.addFour(
                            sums[member], width, columns, axis, queries, (firstQuery + member) * stride + axis);
                }
            }
        }
    }

    @Override
    public float[] squares(int firstQuery, int member) {
        return sums[member];
    }

    private void start(float querySquare, float[] sum) {
        for (int row = 0; row < width; row++) {
            sum[row] = rowSquares[row] + querySquare;
        }
    }
}
