package dev.kith.internal.kernel;

import static dev.kith.internal.kernel.Species.FLOATS;
import static dev.kith.internal.kernel.Species.INTS;
import static jdk.incubator.vector.VectorOperators.ADD;
import static jdk.incubator.vector.VectorOperators.LE;
import static jdk.incubator.vector.VectorOperators.MIN;

import java.lang.foreign.MemorySegment;
import jdk.incubator.vector.FloatVector;
import jdk.incubator.vector.IntVector;

/** The product runs on tiles of four rows by two vectors of columns. */
final class VectorDense implements DenseKernel {
    private static final int LANES = FLOATS.length();
    private static final int TILE_ROWS = 4;

    @Override
    public void multiply(
            float[] rows, int rowStride, int count, float[] panels, int inner, float[] products, int productStride) {
        for (int column = 0; column < panels.length / inner; column += 2 * LANES) {
            int first = (column & -PANEL_COLUMNS) * inner + column % PANEL_COLUMNS;
            int row = 0;
            for (; row + TILE_ROWS <= count; row += TILE_ROWS) {
                tile(
                        rows,
                        row * rowStride,
                        rowStride,
                        panels,
                        first,
                        inner,
                        products,
                        row * productStride + column,
                        productStride);
            }
            for (; row < count; row++) {
                line(rows, row * rowStride, panels, first, inner, products, row * productStride + column);
            }
        }
    }

    private static void tile(
            float[] rows,
            int row,
            int rowStride,
            float[] panels,
            int first,
            int inner,
            float[] products,
            int out,
            int productStride) {
        FloatVector left0 = FloatVector.zero(FLOATS);
        FloatVector left1 = left0;
        FloatVector left2 = left0;
        FloatVector left3 = left0;
        FloatVector right0 = left0;
        FloatVector right1 = left0;
        FloatVector right2 = left0;
        FloatVector right3 = left0;
        for (int i = 0; i < inner; i++) {
            FloatVector left = FloatVector.fromArray(FLOATS, panels, first + i * PANEL_COLUMNS);
            FloatVector right = FloatVector.fromArray(FLOATS, panels, first + i * PANEL_COLUMNS + LANES);
            FloatVector value = FloatVector.broadcast(FLOATS, rows[row + i]);
            left0 = left.fma(value, left0);
            right0 = right.fma(value, right0);
            value = FloatVector.broadcast(FLOATS, rows[row + rowStride + i]);
            left1 = left.fma(value, left1);
            right1 = right.fma(value, right1);
            value = FloatVector.broadcast(FLOATS, rows[row + 2 * rowStride + i]);
            left2 = left.fma(value, left2);
            right2 = right.fma(value, right2);
            value = FloatVector.broadcast(FLOATS, rows[row + 3 * rowStride + i]);
            left3 = left.fma(value, left3);
            right3 = right.fma(value, right3);
        }
        left0.intoArray(products, out);
        right0.intoArray(products, out + LANES);
        left1.intoArray(products, out + productStride);
        right1.intoArray(products, out + productStride + LANES);
        left2.intoArray(products, out + 2 * productStride);
        right2.intoArray(products, out + 2 * productStride + LANES);
        left3.intoArray(products, out + 3 * productStride);
        right3.intoArray(products, out + 3 * productStride + LANES);
    }

    private static void line(float[] rows, int row, float[] panels, int first, int inner, float[] products, int out) {
        FloatVector left = FloatVector.zero(FLOATS);
        FloatVector right = left;
        for (int i = 0; i < inner; i++) {
            FloatVector value = FloatVector.broadcast(FLOATS, rows[row + i]);
            left = FloatVector.fromArray(FLOATS, panels, first + i * PANEL_COLUMNS)
                    .fma(value, left);
            right = FloatVector.fromArray(FLOATS, panels, first + i * PANEL_COLUMNS + LANES)
                    .fma(value, right);
        }
        left.intoArray(products, out);
        right.intoArray(products, out + LANES);
    }

    @Override
    public float dot(float[] left, int leftAt, float[] right, int rightAt, int length, float[] stripes) {
        int whole = length & -STRIPES;
        for (int stripe = 0; stripe < STRIPES; stripe += LANES) {
            FloatVector total = FloatVector.zero(FLOATS);
            for (int i = stripe; i < whole; i += STRIPES) {
                total = total.add(FloatVector.fromArray(FLOATS, left, leftAt + i)
                        .mul(FloatVector.fromArray(FLOATS, right, rightAt + i)));
            }
            total.intoArray(stripes, stripe);
        }
        for (int i = whole; i < length; i++) {
            stripes[i - whole] += left[leftAt + i] * right[rightAt + i];
        }
        return DenseKernel.sum(stripes, 0);
    }

    @Override
    public float subtract(
            float[] left, int leftAt, float[] right, int rightAt, int length, float[] gap, float[] stripes) {
        int whole = length & -STRIPES;
        for (int stripe = 0; stripe < STRIPES; stripe += LANES) {
            FloatVector total = FloatVector.zero(FLOATS);
            for (int i = stripe; i != whole + stripe; i += STRIPES) {
                FloatVector difference = FloatVector.fromArray(FLOATS, left, leftAt + i)
                        .sub(FloatVector.fromArray(FLOATS, right, rightAt + i));
                difference.intoArray(gap, i);
                total = total.add(difference.mul(difference));
            }
            total.intoArray(stripes, stripe);
        }
        for (int i = whole; i < length; i++) {
            gap[i] = left[leftAt + i] - right[rightAt + i];
            stripes[i - whole] += gap[i] * gap[i];
        }
        return DenseKernel.sum(stripes, 0);
    }

    @Override
    public void toSquares(float[] products, int from, float[] rowSquares, float square, int count, float[] squares) {
        for (int i = 0; i != count; i += LANES) {
            FloatVector.fromArray(FLOATS, products, from + i)
                    .mul(-2)
                    .add(FloatVector.fromArray(FLOATS, rowSquares, i).add(square))
                    .reinterpretAsInts()
                    .max(0)
                    .reinterpretAsFloats()
                    .intoArray(squares, i);
        }
    }

    @Override
    public int atMost(float[] values, int from, int count, float limit, int[] places) {
        int found = 0;
        int first = from;
        // One mask for 32 values, so that the loop over its bits is entered, and mispredicted, less often.
        for (; first + Integer.SIZE <= from + count; first += Integer.SIZE) {
            long mask = 0;
            for (int i = 0; i < Integer.SIZE; i += LANES) {
                mask |= FloatVector.fromArray(FLOATS, values, first + i)
                                .compare(LE, limit)
                                .toLong()
                        << i;
            }
            for (; mask != 0; mask &= mask - 1) {
                places[found++] = first + Long.numberOfTrailingZeros(mask);
            }
        }
        for (int i = first; i < from + count; i++) {
            if (values[i] <= limit) {
                places[found++] = i;
            }
        }
        return found;
    }

    @Override
    public float least(float[] values, int count) {
        // Bits sort as floats that are not negative do, and their minimum skips the slow handling of NaN.
        IntVector least = IntVector.broadcast(INTS, Integer.MAX_VALUE);
        for (int i = 0; i < count; i += LANES) {
            least = least.min(FloatVector.fromArray(FLOATS, values, i).reinterpretAsInts());
        }
        return Float.intBitsToFloat(Math.max(0, least.reduceLanes(MIN)));
    }

    @Override
    public int countAtMost(float[] values, int count, float limit) {
        // Counting in lanes is cheaper than moving each mask to a scalar register. The least float has the bits of 1.
        IntVector counts = IntVector.zero(INTS);
        int i = 0;
        for (; i != FLOATS.loopBound(count); i += LANES) {
            counts = counts.add(FloatVector.zero(FLOATS)
                    .blend(
                            Float.MIN_VALUE,
                            FloatVector.fromArray(FLOATS, values, i).compare(LE, limit))
                    .reinterpretAsInts());
        }
        int found = counts.reduceLanes(ADD);
        for (; i < count; i++) {
            found += values[i] <= limit ? 1 : 0;
        }
        return found;
    }

    @Override
    public void load(MemorySegment data, long offset, int count, float term, float[] values, int at) {
        for (int i = 0; i < count; i += LANES) {
            FloatVector.fromMemorySegment(FLOATS, data, offset + (long) i * Float.BYTES, Species.ORDER)
                    .add(term)
                    .intoArray(values, at + i);
        }
    }
}
