package dev.kith.internal.kernel;

import static dev.kith.internal.kernel.DenseKernel.STRIPES;
import static dev.kith.internal.kernel.RoundingKernel.ROUNDER;
import static dev.kith.internal.kernel.Species.FLOATS;
import static dev.kith.internal.kernel.Species.INTS;
import static dev.kith.internal.kernel.Species.ORDER;
import static jdk.incubator.vector.VectorOperators.ADD;
import static jdk.incubator.vector.VectorOperators.GE;
import static jdk.incubator.vector.VectorOperators.LSHL;
import static jdk.incubator.vector.VectorOperators.LSHR;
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
    public void dots(int[] direction, int[][] others, int from, int[] products) {
        int[] first = others[from];
        int[] second = others[from + 1];
        int[] third = others[from + 2];
        int[] fourth = others[from + 3];
        ShortVector a = IntVector.zero(INTS).reinterpretAsShorts();
        ShortVector b = a;
        ShortVector c = a;
        ShortVector d = a;
        int at = 0;
        do {
            ShortVector own = IntVector.fromArray(INTS, direction, at).reinterpretAsShorts();
            a = a.add(own.mul(IntVector.fromArray(INTS, first, at).reinterpretAsShorts()));
            b = b.add(own.mul(IntVector.fromArray(INTS, second, at).reinterpretAsShorts()));
            c = c.add(own.mul(IntVector.fromArray(INTS, third, at).reinterpretAsShorts()));
            d = d.add(own.mul(IntVector.fromArray(INTS, fourth, at).reinterpretAsShorts()));
            at += LANES;
        } while (at != direction.length);
        // Summing ints takes half as long as summing shorts, and leaves the total in the low half.
        products[0] = (short) a.reinterpretAsInts()
                .lanewise(LSHR, Short.SIZE)
                .add(a.reinterpretAsInts())
                .reduceLanes(ADD);
        products[1] = (short) b.reinterpretAsInts()
                .lanewise(LSHR, Short.SIZE)
                .add(b.reinterpretAsInts())
                .reduceLanes(ADD);
        products[2] = (short) c.reinterpretAsInts()
                .lanewise(LSHR, Short.SIZE)
                .add(c.reinterpretAsInts())
                .reduceLanes(ADD);
        products[3] = (short) d.reinterpretAsInts()
                .lanewise(LSHR, Short.SIZE)
                .add(d.reinterpretAsInts())
                .reduceLanes(ADD);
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
    public void project(float[] values, int[] rows, int count, int[] pairs, int inner, float[] products) {
        for (int panel = 0; panel < pairs.length / inner; panel += 2 * STRIPES) {
            for (int lane = 0; lane < STRIPES; lane += 2 * LANES) {
                projectTwoPanels(values, rows, count, pairs, inner, panel, lane, products);
            }
        }
    }

    /** Takes up to two vectors of each panel, so that enough sums are under way to hide the latency of each. */
    private static void projectTwoPanels(
            float[] values, int[] rows, int count, int[] pairs, int inner, int panel, int lane, float[] products) {
        FloatVector a0 = FloatVector.zero(FLOATS);
        FloatVector a1 = a0;
        FloatVector b0 = a0;
        FloatVector b1 = a0;
        FloatVector c0 = a0;
        FloatVector c1 = a0;
        FloatVector d0 = a0;
        FloatVector d1 = a0;
        int term = 0;
        int first = panel * inner + lane;
        do {
            int left = first + rows[term] * STRIPES;
            FloatVector value = FloatVector.broadcast(FLOATS, values[term]);
            IntVector halves = IntVector.fromArray(INTS, pairs, left);
            a0 = halves.reinterpretAsFloats().fma(value, a0);
            a1 = halves.lanewise(LSHL, Short.SIZE).reinterpretAsFloats().fma(value, a1);
            halves = IntVector.fromArray(INTS, pairs, left + STRIPES * inner);
            b0 = halves.reinterpretAsFloats().fma(value, b0);
            b1 = halves.lanewise(LSHL, Short.SIZE).reinterpretAsFloats().fma(value, b1);
            if (LANES < STRIPES) {
                halves = IntVector.fromArray(INTS, pairs, left + LANES);
                c0 = halves.reinterpretAsFloats().fma(value, c0);
                c1 = halves.lanewise(LSHL, Short.SIZE).reinterpretAsFloats().fma(value, c1);
                halves = IntVector.fromArray(INTS, pairs, left + STRIPES * inner + LANES);
                d0 = halves.reinterpretAsFloats().fma(value, d0);
                d1 = halves.lanewise(LSHL, Short.SIZE).reinterpretAsFloats().fma(value, d1);
            }
        } while (++term != count);
        int out = 2 * panel + lane;
        a0.intoArray(products, out);
        a1.intoArray(products, out + STRIPES);
        b0.intoArray(products, out + 2 * STRIPES);
        b1.intoArray(products, out + 3 * STRIPES);
        if (LANES < STRIPES) {
            c0.intoArray(products, out + LANES);
            c1.intoArray(products, out + LANES + STRIPES);
            d0.intoArray(products, out + LANES + 2 * STRIPES);
            d1.intoArray(products, out + LANES + 3 * STRIPES);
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
