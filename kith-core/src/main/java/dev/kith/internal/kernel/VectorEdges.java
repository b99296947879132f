package dev.kith.internal.kernel;

import static dev.kith.internal.kernel.DenseKernel.STRIPES;
import static dev.kith.internal.kernel.RoundingKernel.ROUNDER;
import static dev.kith.internal.kernel.Species.FLOATS;
import static dev.kith.internal.kernel.Species.INTS;
import static dev.kith.internal.kernel.Species.ORDER;
import static jdk.incubator.vector.VectorOperators.ADD;
import static jdk.incubator.vector.VectorOperators.GE;
import static jdk.incubator.vector.VectorOperators.LSHL;
import static jdk.incubator.vector.VectorOperators.XOR;

import java.lang.foreign.MemorySegment;
import jdk.incubator.vector.FloatVector;
import jdk.incubator.vector.IntVector;
import jdk.incubator.vector.ShortVector;

/** The loops end on inequality, since the JIT would give counted ones prologues that are longer than the work. */
final class VectorEdges implements EdgeKernel {
    private static final int LANES = FLOATS.length();

    @Override
    public float subtract(MemorySegment points, long offset, float[] origin, float[] residual, float[] stripes) {
        for (int lane = 0; lane < STRIPES; lane += LANES) {
            FloatVector even = FloatVector.zero(FLOATS);
            FloatVector odd = even;
            int at = lane;
            do {
                FloatVector gap = FloatVector.fromMemorySegment(FLOATS, points, offset + at * 4L, ORDER)
                        .sub(FloatVector.fromArray(FLOATS, origin, at));
                gap.intoArray(residual, at);
                even = gap.fma(gap, even);
                at += STRIPES;
                gap = FloatVector.fromMemorySegment(FLOATS, points, offset + at * 4L, ORDER)
                        .sub(FloatVector.fromArray(FLOATS, origin, at));
                gap.intoArray(residual, at);
                odd = gap.fma(gap, odd);
                at += STRIPES;
            } while (at != residual.length + lane);
            even.add(odd).intoArray(stripes, lane);
        }
        return DenseKernel.sum(stripes, 0);
    }

    @Override
    public void round(float[] residual, float factor, int[] direction) {
        int at = 0;
        do {
            IntVector low = FloatVector.fromArray(FLOATS, residual, 2 * at)
                    .mul(factor)
                    .add(ROUNDER)
                    .reinterpretAsInts();
            IntVector high = FloatVector.fromArray(FLOATS, residual, 2 * at + LANES)
                    .mul(factor)
                    .add(ROUNDER)
                    .reinterpretAsInts();
            low.and(0xFFFF).or(high.lanewise(LSHL, Short.SIZE)).intoArray(direction, at);
            at += LANES;
        } while (at != direction.length);
    }

    @Override
    public int dot(int[] left, int[] right) {
        ShortVector sum = IntVector.zero(INTS).reinterpretAsShorts();
        int at = 0;
        do {
            sum = sum.add(IntVector.fromArray(INTS, left, at)
                    .reinterpretAsShorts()
                    .mul(IntVector.fromArray(INTS, right, at).reinterpretAsShorts())
                    .add(IntVector.fromArray(INTS, left, at + LANES)
                            .reinterpretAsShorts()
                            .mul(IntVector.fromArray(INTS, right, at + LANES).reinterpretAsShorts())));
            at += 2 * LANES;
        } while (at != left.length);
        return sum.reduceLanes(ADD);
    }

    @Override
    public void signs(float[] residual, float[] point, byte[] bits, int at, int stride, float[] stripes) {
        for (int lane = 0; lane < STRIPES; lane += LANES) {
            FloatVector magnitudes = FloatVector.zero(FLOATS);
            FloatVector products = magnitudes;
            int i = lane;
            do {
                FloatVector value = FloatVector.fromArray(FLOATS, residual, i);
                magnitudes = magnitudes.add(value.abs());
                products = products.add(value.reinterpretAsInts()
                        .and(Integer.MIN_VALUE)
                        .lanewise(XOR, FloatVector.fromArray(FLOATS, point, i).reinterpretAsInts())
                        .reinterpretAsFloats());
                i += STRIPES;
            } while (i != residual.length + lane);
            magnitudes.intoArray(stripes, lane);
            products.intoArray(stripes, STRIPES + lane);
        }
        int i = 0;
        do {
            long positive = 0;
            for (int lane = 0; lane < STRIPES; lane += LANES) {
                positive |= FloatVector.fromArray(FLOATS, residual, i + lane)
                                .reinterpretAsInts()
                                .compare(GE, 0)
                                .toLong()
                        << lane;
            }
            bits[at] = (byte) positive;
            bits[at + stride] = (byte) (positive >> Byte.SIZE);
            at += 2 * stride;
            i += STRIPES;
        } while (i != residual.length);
    }

    @Override
    public void project(float[] points, int at, int[] pairs, int inner, float[] products) {
        for (int left = 0; left < pairs.length / inner; left += 2 * LANES) {
            int right = left + LANES;
            int leftAt = (left & -STRIPES) * inner + left % STRIPES;
            int rightAt = (right & -STRIPES) * inner + right % STRIPES;
            FloatVector leftFirst = FloatVector.zero(FLOATS);
            FloatVector leftSecond = leftFirst;
            FloatVector rightFirst = leftFirst;
            FloatVector rightSecond = leftFirst;
            for (int i = 0; i < inner; i++) {
                FloatVector value = FloatVector.broadcast(FLOATS, points[at + i]);
                IntVector halves = IntVector.fromArray(INTS, pairs, leftAt + i * STRIPES);
                leftFirst = halves.reinterpretAsFloats().fma(value, leftFirst);
                leftSecond =
                        halves.lanewise(LSHL, Short.SIZE).reinterpretAsFloats().fma(value, leftSecond);
                halves = IntVector.fromArray(INTS, pairs, rightAt + i * STRIPES);
                rightFirst = halves.reinterpretAsFloats().fma(value, rightFirst);
                rightSecond =
                        halves.lanewise(LSHL, Short.SIZE).reinterpretAsFloats().fma(value, rightSecond);
            }
            leftFirst.intoArray(products, left + (left & -STRIPES));
            leftSecond.intoArray(products, left + (left & -STRIPES) + STRIPES);
            rightFirst.intoArray(products, right + (right & -STRIPES));
            rightSecond.intoArray(products, right + (right & -STRIPES) + STRIPES);
        }
    }

    @Override
    public void butterfly(float[] first, float[] second, int shift, float[] signs, int signsAt, float[] next) {
        int at = 0;
        do {
            FloatVector left =
                    FloatVector.fromArray(FLOATS, first, at).mul(FloatVector.fromArray(FLOATS, signs, signsAt + at));
            FloatVector right = FloatVector.fromArray(FLOATS, second, shift + at);
            left.add(right).intoArray(first, at);
            FloatVector difference = left.sub(right);
            difference.intoArray(next, at);
            difference.intoArray(next, first.length + at);
            at += LANES;
        } while (at != first.length);
    }
}
