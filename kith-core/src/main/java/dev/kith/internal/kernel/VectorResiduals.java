package dev.kith.internal.kernel;

import static dev.kith.internal.kernel.Species.DOUBLES;
import static dev.kith.internal.kernel.Species.FLOATS;
import static dev.kith.internal.kernel.Species.INTS;
import static dev.kith.internal.kernel.Species.LONGS;
import static dev.kith.internal.kernel.Species.ORDER;
import static jdk.incubator.vector.VectorOperators.ADD;
import static jdk.incubator.vector.VectorOperators.I2F;
import static jdk.incubator.vector.VectorOperators.LSHL;
import static jdk.incubator.vector.VectorOperators.LSHR;

import java.lang.foreign.MemorySegment;
import java.lang.invoke.MethodHandles;
import jdk.incubator.vector.DoubleVector;
import jdk.incubator.vector.FloatVector;
import jdk.incubator.vector.IntVector;
import jdk.incubator.vector.LongVector;
import jdk.incubator.vector.VectorShape;
import jdk.incubator.vector.VectorSpecies;

/**
 * A template for {@link Specializer}. A tile is two vectors of rows by four queries, which fits 16 registers. At 512
 * bits a panel is one vector, and an odd last panel is taken twice.
 */
final class VectorResiduals implements ResidualKernel {
    private static final boolean MAPPED = Specializer.constant(MethodHandles.lookup(), Boolean.class, 0);
    private static final int LANES = DOUBLES.length();
    private static final long PAIR_BYTES = WORDS * Double.BYTES;
    private static final long VECTOR_BYTES = DOUBLES.vectorByteSize();
    private static final float ROUNDER = RoundingKernel.ROUNDER;
    private static final VectorSpecies<Float> HALF_FLOATS =
            VectorSpecies.of(float.class, VectorShape.forBitSize(Species.BITS / 2));

    /** 1 in the even lanes, and 0 in the odd ones. */
    private static final IntVector EVENS =
            IntVector.broadcast(INTS, 1).addIndex(1).and(1);

    private static final FloatVector UNITS =
            FloatVector.broadcast(FLOATS, 1).blend((float) ODD_UNIT, EVENS.eq(0).cast(FLOATS));

    @Override
    public int round(float[] values, float factor, float[] rounded, double[] code, int at) {
        FloatVector squares = FloatVector.zero(FLOATS);
        FloatVector sums = squares;
        for (int i = 0; i != values.length; i += FLOATS.length()) {
            FloatVector whole = FloatVector.fromArray(FLOATS, values, i)
                    .mul(factor)
                    .add(ROUNDER)
                    .sub(ROUNDER);
            whole.mul(UNITS).intoArray(rounded, i);
            squares = squares.add(whole.mul(whole));
            sums = sums.add(whole);
        }
        for (int i = 0; i != values.length; i += 2 * LANES) {
            ((DoubleVector) FloatVector.fromArray(HALF_FLOATS, rounded, i).castShape(DOUBLES, 0))
                    .intoArray(code, at + i);
            ((DoubleVector) FloatVector.fromArray(HALF_FLOATS, rounded, i + LANES)
                            .castShape(DOUBLES, 0))
                    .intoArray(code, at + i + LANES);
        }
        int base = Float.floatToRawIntBits(ROUNDER);
        return sums.add(ROUNDER)
                .reinterpretAsInts()
                .sub(base)
                .mul(EVENS.mul(EVEN_WEIGHT))
                .add(squares.add(ROUNDER).reinterpretAsInts().sub(base))
                .reduceLanes(ADD);
    }

    @Override
    public void multiplyTile(
            MemorySegment codes,
            long offset,
            int panels,
            int pairs,
            double[] queries,
            int queryStride,
            double[] products,
            int productStride) {
        Specializer.require(codes.isMapped() == MAPPED);
        for (int word = 0; word < panels * WORDS; word += 2 * LANES) {
            long left = offset + address(word, pairs);
            long right = LANES < WORDS ? left + VECTOR_BYTES : offset + nextPanel(word, panels, pairs);
            DoubleVector left0 = DoubleVector.zero(DOUBLES);
            DoubleVector left1 = left0;
            DoubleVector left2 = left0;
            DoubleVector left3 = left0;
            DoubleVector right0 = left0;
            DoubleVector right1 = left0;
            DoubleVector right2 = left0;
            DoubleVector right3 = left0;
            for (int pair = 0; pair < pairs; pair++) {
                LongVector leftBoth = LongVector.fromMemorySegment(LONGS, codes, left + pair * PAIR_BYTES, ORDER);
                LongVector rightBoth = LongVector.fromMemorySegment(LONGS, codes, right + pair * PAIR_BYTES, ORDER);
                DoubleVector leftOdd = leftBoth.and(ODD_MASK).reinterpretAsDoubles();
                DoubleVector rightOdd = rightBoth.and(ODD_MASK).reinterpretAsDoubles();
                DoubleVector leftRows = leftBoth.reinterpretAsDoubles().sub(leftOdd);
                DoubleVector rightRows = rightBoth.reinterpretAsDoubles().sub(rightOdd);
                DoubleVector value = DoubleVector.broadcast(DOUBLES, queries[2 * pair]);
                left0 = leftRows.fma(value, left0);
                right0 = rightRows.fma(value, right0);
                value = DoubleVector.broadcast(DOUBLES, queries[2 * pair + queryStride]);
                left1 = leftRows.fma(value, left1);
                right1 = rightRows.fma(value, right1);
                value = DoubleVector.broadcast(DOUBLES, queries[2 * pair + 2 * queryStride]);
                left2 = leftRows.fma(value, left2);
                right2 = rightRows.fma(value, right2);
                value = DoubleVector.broadcast(DOUBLES, queries[2 * pair + 3 * queryStride]);
                left3 = leftRows.fma(value, left3);
                right3 = rightRows.fma(value, right3);

                leftRows = leftOdd.sub(ODD_ZERO);
                rightRows = rightOdd.sub(ODD_ZERO);
                value = DoubleVector.broadcast(DOUBLES, queries[2 * pair + 1]);
                left0 = leftRows.fma(value, left0);
                right0 = rightRows.fma(value, right0);
                value = DoubleVector.broadcast(DOUBLES, queries[2 * pair + 1 + queryStride]);
                left1 = leftRows.fma(value, left1);
                right1 = rightRows.fma(value, right1);
                value = DoubleVector.broadcast(DOUBLES, queries[2 * pair + 1 + 2 * queryStride]);
                left2 = leftRows.fma(value, left2);
                right2 = rightRows.fma(value, right2);
                value = DoubleVector.broadcast(DOUBLES, queries[2 * pair + 1 + 3 * queryStride]);
                left3 = leftRows.fma(value, left3);
                right3 = rightRows.fma(value, right3);
            }
            left0.intoArray(products, word);
            right0.intoArray(products, word + LANES);
            left1.intoArray(products, word + productStride);
            right1.intoArray(products, word + productStride + LANES);
            left2.intoArray(products, word + 2 * productStride);
            right2.intoArray(products, word + 2 * productStride + LANES);
            left3.intoArray(products, word + 3 * productStride);
            right3.intoArray(products, word + 3 * productStride + LANES);
        }
    }

    @Override
    public void multiply(MemorySegment codes, long offset, int panels, int pairs, double[] query, double[] products) {
        Specializer.require(codes.isMapped() == MAPPED);
        for (int word = 0; word < panels * WORDS; word += 2 * LANES) {
            long left = offset + address(word, pairs);
            long right = LANES < WORDS ? left + VECTOR_BYTES : offset + nextPanel(word, panels, pairs);
            DoubleVector leftSum = DoubleVector.zero(DOUBLES);
            DoubleVector rightSum = leftSum;
            for (int pair = 0; pair < pairs; pair++) {
                DoubleVector even = DoubleVector.broadcast(DOUBLES, query[2 * pair]);
                DoubleVector odd = DoubleVector.broadcast(DOUBLES, query[2 * pair + 1]);
                LongVector both = LongVector.fromMemorySegment(LONGS, codes, left + pair * PAIR_BYTES, ORDER);
                DoubleVector oddOnly = both.and(ODD_MASK).reinterpretAsDoubles();
                leftSum = both.reinterpretAsDoubles().sub(oddOnly).fma(even, leftSum);
                leftSum = oddOnly.sub(ODD_ZERO).fma(odd, leftSum);
                both = LongVector.fromMemorySegment(LONGS, codes, right + pair * PAIR_BYTES, ORDER);
                oddOnly = both.and(ODD_MASK).reinterpretAsDoubles();
                rightSum = both.reinterpretAsDoubles().sub(oddOnly).fma(even, rightSum);
                rightSum = oddOnly.sub(ODD_ZERO).fma(odd, rightSum);
            }
            leftSum.intoArray(products, word);
            rightSum.intoArray(products, word + LANES);
        }
    }

    @Override
    public void estimate(
            MemorySegment codes,
            long offset,
            int panels,
            int pairs,
            double[] products,
            int from,
            double bias,
            float weight,
            float square,
            float[] estimates) {
        Specializer.require(codes.isMapped() == MAPPED);
        for (int panel = 0; panel != panels; panel++) {
            long scales = offset + panel * ResidualKernel.panelBytes(pairs) + ResidualKernel.termsOffset(pairs);
            for (int word = 0; word < WORDS; word += LANES) {
                LongVector four = DoubleVector.fromArray(DOUBLES, products, from + panel * WORDS + word)
                        .add(bias)
                        .reinterpretAsLongs();
                // Each int of a long takes two of its fields.
                IntVector two = four.and(0xFFFF_FFFFL)
                        .or(four.lanewise(LSHL, Integer.SIZE - 2 * FIELD_BITS).and(-1L << Integer.SIZE))
                        .reinterpretAsInts();
                for (int half = 0; half < 2; half++) {
                    int row = half * (PANEL_ROWS / 2) + 2 * word;
                    long terms = scales + (long) row * Float.BYTES;
                    ((FloatVector) two.lanewise(LSHR, half * FIELD_BITS)
                                    .and((1 << FIELD_BITS) - 1)
                                    .sub(PRODUCT_BIAS)
                                    .convert(I2F, 0))
                            .mul(FloatVector.fromMemorySegment(FLOATS, codes, terms, ORDER))
                            .fma(
                                    FloatVector.broadcast(FLOATS, weight),
                                    FloatVector.fromMemorySegment(
                                                    FLOATS, codes, terms + PANEL_ROWS * Float.BYTES, ORDER)
                                            .add(square))
                            .abs()
                            .intoArray(estimates, panel * PANEL_ROWS + row);
                }
            }
        }
    }

    private static long address(int word, int pairs) {
        return word / WORDS * ResidualKernel.panelBytes(pairs) + (long) (word % WORDS) * Double.BYTES;
    }

    /** The address of the panel after this word's, or of its own if it is the last. */
    private static long nextPanel(int word, int panels, int pairs) {
        return Math.min(word / WORDS + 1, panels - 1) * ResidualKernel.panelBytes(pairs);
    }
}
