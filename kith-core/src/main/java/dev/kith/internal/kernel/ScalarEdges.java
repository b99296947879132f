package dev.kith.internal.kernel;

import static dev.kith.internal.kernel.DenseKernel.STRIPES;
import static dev.kith.internal.kernel.RoundingKernel.ROUNDER;

import java.lang.foreign.MemorySegment;
import java.util.Arrays;

/** The scalar twin of {@link VectorEdges}. */
final class ScalarEdges implements EdgeKernel {
    @Override
    public float subtract(MemorySegment points, long offset, float[] origin, float[] residual, float[] stripes) {
        for (int at = 0; at < residual.length; at++) {
            residual[at] = points.get(Layouts.FLOAT, offset + at * 4L) - origin[at];
        }
        for (int lane = 0; lane < STRIPES; lane++) {
            float even = 0;
            float odd = 0;
            for (int at = lane; at < residual.length; at += 2 * STRIPES) {
                even = Math.fma(residual[at], residual[at], even);
                odd = Math.fma(residual[at + STRIPES], residual[at + STRIPES], odd);
            }
            stripes[lane] = even + odd;
        }
        return DenseKernel.sum(stripes, 0);
    }

    @Override
    public void round(float[] residual, float factor, int[] direction) {
        for (int at = 0; at < direction.length; at++) {
            int low = Float.floatToRawIntBits(residual[2 * at] * factor + ROUNDER);
            int high = Float.floatToRawIntBits(residual[2 * at + 1] * factor + ROUNDER);
            direction[at] = (low & 0xFFFF) | (high << Short.SIZE);
        }
    }

    @Override
    public void dots(int[] direction, int[][] others, int from, int[] products) {
        for (int i = 0; i < DOTS; i++) {
            int[] other = others[from + i];
            int sum = 0;
            for (int at = 0; at < direction.length; at++) {
                sum += direction[at] * other[at] + (direction[at] >> Short.SIZE) * (other[at] >> Short.SIZE);
            }
            products[i] = (short) sum;
        }
    }

    @Override
    public void signs(float[] residual, float[] point, byte[] bits, int at, int stride, float[] stripes) {
        Arrays.fill(stripes, 0, 2 * STRIPES, 0);
        for (int first = 0; first < residual.length; first += Byte.SIZE, at += stride) {
            int positive = 0;
            for (int i = first; i < first + Byte.SIZE; i++) {
                int negative = Float.floatToRawIntBits(residual[i]) >>> 31;
                stripes[i % STRIPES] += Math.abs(residual[i]);
                stripes[STRIPES + i % STRIPES] += (1 - 2 * negative) * point[i];
                positive |= (1 - negative) << (i - first);
            }
            bits[at] = (byte) positive;
        }
    }

    @Override
    public void project(float[] values, int[] rows, int count, int[] pairs, int inner, float[] products) {
        for (int pair = 0; pair < pairs.length / inner; pair++) {
            int panel = pair & -STRIPES;
            float first = 0;
            float second = 0;
            for (int term = 0; term < count; term++) {

                int halves = pairs[panel * inner + rows[term] * STRIPES + pair % STRIPES];
                first = Math.fma(Float.intBitsToFloat(halves), values[term], first);
                second = Math.fma(Float.intBitsToFloat(halves << Short.SIZE), values[term], second);
            }
            products[pair + panel] = first;
            products[pair + panel + STRIPES] = second;
        }
    }

    @Override
    public void butterfly(float[] first, float[] second, int shift, float[] signs, int signsAt, float[] next) {
        for (int at = 0; at < first.length; at++) {
            float left = first[at] * signs[signsAt + at];
            float right = second[shift + at];
            first[at] = left + right;
            next[at] = left - right;
            next[first.length + at] = left - right;
        }
    }
}
