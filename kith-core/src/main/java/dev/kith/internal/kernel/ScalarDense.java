package dev.kith.internal.kernel;

import java.lang.foreign.MemorySegment;
import java.util.Arrays;

/** The scalar twin of {@link VectorDense}. */
final class ScalarDense implements DenseKernel {
    @Override
    public void multiply(
            float[] rows, int rowStride, int count, float[] panels, int inner, float[] products, int productStride) {
        for (int row = 0; row < count; row++) {
            for (int column = 0; column < panels.length / inner; column += PANEL_COLUMNS) {
                int out = row * productStride + column;
                Arrays.fill(products, out, out + PANEL_COLUMNS, 0);
                for (int i = 0; i < inner; i++) {
                    float value = rows[row * rowStride + i];
                    for (int lane = 0; lane < PANEL_COLUMNS; lane++) {
                        products[out + lane] =
                                Fma.of(value, panels[column * inner + i * PANEL_COLUMNS + lane], products[out + lane]);
                    }
                }
            }
        }
    }

    @Override
    public float dot(float[] left, int leftAt, float[] right, int rightAt, int length, float[] stripes) {
        Arrays.fill(stripes, 0, STRIPES, 0);
        for (int i = 0; i < length; i++) {
            stripes[i % STRIPES] += left[leftAt + i] * right[rightAt + i];
        }
        return DenseKernel.sum(stripes, 0);
    }

    @Override
    public float subtract(
            float[] left, int leftAt, float[] right, int rightAt, int length, float[] gap, float[] stripes) {
        for (int i = 0; i < length; i++) {
            gap[i] = left[leftAt + i] - right[rightAt + i];
        }
        return dot(gap, 0, gap, 0, length, stripes);
    }

    @Override
    public void toSquares(float[] products, int from, float[] rowSquares, float square, int count, float[] squares) {
        for (int i = 0; i < count; i++) {
            squares[i] = Math.max(0, -2 * products[from + i] + (rowSquares[i] + square));
        }
    }

    @Override
    public int atMost(float[] values, int from, int count, float limit, int[] places) {
        int found = 0;
        for (int i = from; i < from + count; i++) {
            if (values[i] <= limit) {
                places[found++] = i;
            }
        }
        return found;
    }

    @Override
    public float least(float[] values, int count) {
        int least = Integer.MAX_VALUE;
        for (int i = 0; i < count; i++) {
            least = Math.min(least, Float.floatToRawIntBits(values[i]));
        }
        return Float.intBitsToFloat(Math.max(0, least));
    }

    @Override
    public int countAtMost(float[] values, int count, float limit) {
        // The JIT vectorises a sum of sign bits, but no comparison. An infinite value less a finite limit is no NaN.
        float finite = Math.min(limit, Float.MAX_VALUE) + 0f;
        int above = 0;
        for (int i = 0; i < count; i++) {
            above += Float.floatToRawIntBits(finite - values[i]) >>> 31;
        }
        return limit == Float.POSITIVE_INFINITY ? count : count - above;
    }

    @Override
    public void load(MemorySegment data, long offset, int count, float term, float[] values, int at) {
        MemorySegment.copy(data, Layouts.FLOAT, offset, values, at, count);
        for (int i = at; i < at + count; i++) {
            values[i] += term;
        }
    }
}
