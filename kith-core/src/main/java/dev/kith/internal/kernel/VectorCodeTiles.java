package dev.kith.internal.kernel;

import static dev.kith.internal.kernel.CodeKernel.BIAS;
import static dev.kith.internal.kernel.CodeKernel.PANEL_ROWS;
import static dev.kith.internal.kernel.CodeKernel.SCALE;
import static dev.kith.internal.kernel.CodeKernel.STAGE_WORDS;
import static dev.kith.internal.kernel.CodeKernel.STEP_BYTES;
import static dev.kith.internal.kernel.CodeKernel.TAIL;
import static dev.kith.internal.kernel.Species.FLOATS;
import static dev.kith.internal.kernel.Species.INTS;
import static dev.kith.internal.kernel.Species.ORDER;
import static jdk.incubator.vector.VectorOperators.ASHR;
import static jdk.incubator.vector.VectorOperators.I2F;
import static jdk.incubator.vector.VectorOperators.LE;
import static jdk.incubator.vector.VectorOperators.LSHL;

import java.lang.foreign.MemorySegment;
import java.lang.invoke.MethodHandles;
import jdk.incubator.vector.FloatVector;
import jdk.incubator.vector.IntVector;
import jdk.incubator.vector.ShortVector;

/** A template for {@link Specializer}. A tile is two vectors of rows by four queries, which fits 16 registers. */
final class VectorCodeTiles implements CodeTileKernel {
    private static final int STEPS = Specializer.constant(MethodHandles.lookup(), Integer.class, 0);
    private static final boolean MAPPED = Specializer.constant(MethodHandles.lookup(), Boolean.class, 1);
    private static final long PANEL_BYTES = CodeKernel.panelBytes(STEPS);
    private static final int LANES = INTS.length();

    @Override
    public void multiply(MemorySegment codes, long offset, long panels, int[] queries, float[] dots) {
        Specializer.require(codes.isMapped() == MAPPED);
        for (; panels != 0; panels &= panels - 1) {
            int panel = Long.numberOfTrailingZeros(panels);
            for (int row = 0; row < PANEL_ROWS; row += 2 * LANES) {
                long start = offset + panel * PANEL_BYTES + (long) row * Integer.BYTES;
                ShortVector left0 = IntVector.broadcast(INTS, queries[BIAS]).reinterpretAsShorts();
                ShortVector right0 = left0;
                ShortVector left1 =
                        IntVector.broadcast(INTS, queries[BIAS + STAGE_WORDS]).reinterpretAsShorts();
                ShortVector right1 = left1;
                ShortVector left2 = IntVector.broadcast(INTS, queries[BIAS + 2 * STAGE_WORDS])
                        .reinterpretAsShorts();
                ShortVector right2 = left2;
                ShortVector left3 = IntVector.broadcast(INTS, queries[BIAS + 3 * STAGE_WORDS])
                        .reinterpretAsShorts();
                ShortVector right3 = left3;
                for (int step = 0; step < STEPS; step++) {
                    long at = start + (long) step * STEP_BYTES;
                    IntVector stored = IntVector.fromMemorySegment(INTS, codes, at, ORDER);
                    ShortVector left = stored.reinterpretAsShorts();
                    ShortVector leftHigh = stored.lanewise(ASHR, Byte.SIZE).reinterpretAsShorts();
                    stored = IntVector.fromMemorySegment(INTS, codes, at + (long) LANES * Integer.BYTES, ORDER);
                    ShortVector right = stored.reinterpretAsShorts();
                    ShortVector rightHigh = stored.lanewise(ASHR, Byte.SIZE).reinterpretAsShorts();
                    ShortVector whole =
                            IntVector.broadcast(INTS, queries[2 * step]).reinterpretAsShorts();
                    ShortVector high =
                            IntVector.broadcast(INTS, queries[2 * step + 1]).reinterpretAsShorts();
                    left0 = left0.add(left.mul(whole).add(leftHigh.mul(high)));
                    right0 = right0.add(right.mul(whole).add(rightHigh.mul(high)));
                    whole = IntVector.broadcast(INTS, queries[2 * step + STAGE_WORDS])
                            .reinterpretAsShorts();
                    high = IntVector.broadcast(INTS, queries[2 * step + 1 + STAGE_WORDS])
                            .reinterpretAsShorts();
                    left1 = left1.add(left.mul(whole).add(leftHigh.mul(high)));
                    right1 = right1.add(right.mul(whole).add(rightHigh.mul(high)));
                    whole = IntVector.broadcast(INTS, queries[2 * step + 2 * STAGE_WORDS])
                            .reinterpretAsShorts();
                    high = IntVector.broadcast(INTS, queries[2 * step + 1 + 2 * STAGE_WORDS])
                            .reinterpretAsShorts();
                    left2 = left2.add(left.mul(whole).add(leftHigh.mul(high)));
                    right2 = right2.add(right.mul(whole).add(rightHigh.mul(high)));
                    whole = IntVector.broadcast(INTS, queries[2 * step + 3 * STAGE_WORDS])
                            .reinterpretAsShorts();
                    high = IntVector.broadcast(INTS, queries[2 * step + 1 + 3 * STAGE_WORDS])
                            .reinterpretAsShorts();
                    left3 = left3.add(left.mul(whole).add(leftHigh.mul(high)));
                    right3 = right3.add(right.mul(whole).add(rightHigh.mul(high)));
                }
                int out = panel * PANEL_ROWS + row;
                left0.reinterpretAsFloats().intoArray(dots, out);
                right0.reinterpretAsFloats().intoArray(dots, out + LANES);
                left1.reinterpretAsFloats().intoArray(dots, out + TILE_ROWS);
                right1.reinterpretAsFloats().intoArray(dots, out + TILE_ROWS + LANES);
                left2.reinterpretAsFloats().intoArray(dots, out + 2 * TILE_ROWS);
                right2.reinterpretAsFloats().intoArray(dots, out + 2 * TILE_ROWS + LANES);
                left3.reinterpretAsFloats().intoArray(dots, out + 3 * TILE_ROWS);
                right3.reinterpretAsFloats().intoArray(dots, out + 3 * TILE_ROWS + LANES);
            }
        }
    }

    @Override
    public long advance(
            MemorySegment codes,
            long offset,
            long panels,
            int[] queries,
            int member,
            float limit,
            float[] dots,
            float[] totals) {
        Specializer.require(codes.isMapped() == MAPPED);
        FloatVector scale =
                FloatVector.broadcast(FLOATS, -0x1p-15f * Float.intBitsToFloat(queries[member * STAGE_WORDS + SCALE]));
        FloatVector tail =
                FloatVector.broadcast(FLOATS, -2 * Float.intBitsToFloat(queries[member * STAGE_WORDS + TAIL]));
        IntVector most = FloatVector.broadcast(FLOATS, limit).reinterpretAsInts();
        long alive = 0;
        for (; panels != 0; panels &= panels - 1) {
            int panel = Long.numberOfTrailingZeros(panels);
            long start = offset + panel * PANEL_BYTES + (long) STEPS * STEP_BYTES;
            int first = member * TILE_ROWS + panel * PANEL_ROWS;
            IntVector least = IntVector.broadcast(INTS, Integer.MAX_VALUE);
            for (int row = 0; row < PANEL_ROWS; row += LANES) {
                IntVector halves =
                        FloatVector.fromArray(FLOATS, dots, first + row).reinterpretAsInts();
                IntVector terms = IntVector.fromMemorySegment(INTS, codes, start + (long) row * Integer.BYTES, ORDER);
                // This adds a row's two shorts in the upper half of its int. The lower half adds under one unit.
                FloatVector total = terms.lanewise(LSHL, Short.SIZE)
                        .reinterpretAsFloats()
                        .mul(scale)
                        .fma(
                                halves.add(halves.lanewise(LSHL, Short.SIZE)).convert(I2F, 0),
                                FloatVector.fromArray(FLOATS, totals, first + row));
                total.intoArray(totals, first + row);
                least = least.min(terms.reinterpretAsFloats().fma(tail, total).reinterpretAsInts());
            }
            alive |= -least.compare(LE, most).toLong() >>> 63 << panel;
        }
        return alive;
    }
}
