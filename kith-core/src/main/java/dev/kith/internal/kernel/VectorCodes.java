package dev.kith.internal.kernel;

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

/** A template for {@link Specializer}. The steps are written out, so that the query stays in registers. */
final class VectorCodes implements CodeKernel {
    private static final int STEPS = Specializer.constant(MethodHandles.lookup(), Integer.class, 0);
    private static final boolean MAPPED = Specializer.constant(MethodHandles.lookup(), Boolean.class, 1);
    private static final long PANEL_BYTES = CodeKernel.panelBytes(STEPS);
    private static final int LANES = INTS.length();

    @Override
    public long advance(
            MemorySegment codes,
            long offset,
            long panels,
            int[] query,
            int stage,
            float limit,
            float[] totals,
            int at) {
        Specializer.require(codes.isMapped() == MAPPED);
        if (panels == 0) {
            return 0;
        }
        int first = stage * STAGE_WORDS;
        ShortVector bias = IntVector.broadcast(INTS, query[first + BIAS]).reinterpretAsShorts();
        FloatVector scale = IntVector.broadcast(INTS, query[first + SCALE])
                .reinterpretAsFloats()
                .mul(-0x1p-15f);
        FloatVector tail = IntVector.broadcast(INTS, query[first + TAIL])
                .reinterpretAsFloats()
                .mul(-2);
        IntVector most = FloatVector.broadcast(FLOATS, limit).reinterpretAsInts();
        ShortVector whole0 = IntVector.broadcast(INTS, query[first]).reinterpretAsShorts();
        ShortVector high0 = IntVector.broadcast(INTS, query[first + 1]).reinterpretAsShorts();
        ShortVector whole1 = IntVector.broadcast(INTS, query[first + 2]).reinterpretAsShorts();
        ShortVector high1 = IntVector.broadcast(INTS, query[first + 3]).reinterpretAsShorts();
        ShortVector whole2 = IntVector.broadcast(INTS, query[first + 4]).reinterpretAsShorts();
        ShortVector high2 = IntVector.broadcast(INTS, query[first + 5]).reinterpretAsShorts();
        ShortVector whole3 = IntVector.broadcast(INTS, query[first + 6]).reinterpretAsShorts();
        ShortVector high3 = IntVector.broadcast(INTS, query[first + 7]).reinterpretAsShorts();
        ShortVector whole4 = IntVector.broadcast(INTS, query[first + 8]).reinterpretAsShorts();
        ShortVector high4 = IntVector.broadcast(INTS, query[first + 9]).reinterpretAsShorts();
        ShortVector whole5 = IntVector.broadcast(INTS, query[first + 10]).reinterpretAsShorts();
        ShortVector high5 = IntVector.broadcast(INTS, query[first + 11]).reinterpretAsShorts();
        ShortVector whole6 = IntVector.broadcast(INTS, query[first + 12]).reinterpretAsShorts();
        ShortVector high6 = IntVector.broadcast(INTS, query[first + 13]).reinterpretAsShorts();
        ShortVector whole7 = IntVector.broadcast(INTS, query[first + 14]).reinterpretAsShorts();
        ShortVector high7 = IntVector.broadcast(INTS, query[first + 15]).reinterpretAsShorts();
        long alive = 0;
        for (long left = panels, row = 0; left != 0; ) {
            int panel = Long.numberOfTrailingZeros(left);
            long start = offset + panel * PANEL_BYTES + row * Integer.BYTES;
            ShortVector sum = bias;
            IntVector stored = IntVector.fromMemorySegment(INTS, codes, start, ORDER);
            sum = sum.add(whole0.mul(stored.reinterpretAsShorts())
                    .add(stored.lanewise(ASHR, Byte.SIZE).reinterpretAsShorts().mul(high0)));
            if (STEPS > 1) {
                stored = IntVector.fromMemorySegment(INTS, codes, start + STEP_BYTES, ORDER);
                sum = sum.add(whole1.mul(stored.reinterpretAsShorts())
                        .add(stored.lanewise(ASHR, Byte.SIZE)
                                .reinterpretAsShorts()
                                .mul(high1)));
            }
            if (STEPS > 2) {
                stored = IntVector.fromMemorySegment(INTS, codes, start + 2L * STEP_BYTES, ORDER);
                sum = sum.add(whole2.mul(stored.reinterpretAsShorts())
                        .add(stored.lanewise(ASHR, Byte.SIZE)
                                .reinterpretAsShorts()
                                .mul(high2)));
            }
            if (STEPS > 3) {
                stored = IntVector.fromMemorySegment(INTS, codes, start + 3L * STEP_BYTES, ORDER);
                sum = sum.add(whole3.mul(stored.reinterpretAsShorts())
                        .add(stored.lanewise(ASHR, Byte.SIZE)
                                .reinterpretAsShorts()
                                .mul(high3)));
            }
            if (STEPS > 4) {
                stored = IntVector.fromMemorySegment(INTS, codes, start + 4L * STEP_BYTES, ORDER);
                sum = sum.add(whole4.mul(stored.reinterpretAsShorts())
                        .add(stored.lanewise(ASHR, Byte.SIZE)
                                .reinterpretAsShorts()
                                .mul(high4)));
            }
            if (STEPS > 5) {
                stored = IntVector.fromMemorySegment(INTS, codes, start + 5L * STEP_BYTES, ORDER);
                sum = sum.add(whole5.mul(stored.reinterpretAsShorts())
                        .add(stored.lanewise(ASHR, Byte.SIZE)
                                .reinterpretAsShorts()
                                .mul(high5)));
            }
            if (STEPS > 6) {
                stored = IntVector.fromMemorySegment(INTS, codes, start + 6L * STEP_BYTES, ORDER);
                sum = sum.add(whole6.mul(stored.reinterpretAsShorts())
                        .add(stored.lanewise(ASHR, Byte.SIZE)
                                .reinterpretAsShorts()
                                .mul(high6)));
            }
            if (STEPS > 7) {
                stored = IntVector.fromMemorySegment(INTS, codes, start + 7L * STEP_BYTES, ORDER);
                sum = sum.add(whole7.mul(stored.reinterpretAsShorts())
                        .add(stored.lanewise(ASHR, Byte.SIZE)
                                .reinterpretAsShorts()
                                .mul(high7)));
            }

            int out = at + panel * PANEL_ROWS + (int) row;
            // This adds a row's two shorts in the upper half of its int. The lower half adds under one unit.
            IntVector dots = sum.reinterpretAsInts();
            IntVector terms = IntVector.fromMemorySegment(INTS, codes, start + (long) STEPS * STEP_BYTES, ORDER);
            FloatVector total = terms.lanewise(LSHL, Short.SIZE)
                    .reinterpretAsFloats()
                    .mul(scale)
                    .fma(
                            dots.add(dots.lanewise(LSHL, Short.SIZE)).convert(I2F, 0),
                            FloatVector.fromArray(FLOATS, totals, out));
            total.intoArray(totals, out);
            long within = terms.reinterpretAsFloats()
                    .fma(tail, total)
                    .reinterpretAsInts()
                    .compare(LE, most)
                    .toLong();
            alive |= -within >>> 63 << panel;
            row = (row + LANES) & (PANEL_ROWS - 1);
            left &= left + ((row - 1) >> 63);
        }
        return alive;
    }
}
