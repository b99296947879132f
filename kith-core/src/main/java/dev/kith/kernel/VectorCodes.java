package dev.kith.kernel;

import static dev.kith.kernel.Species.FLOATS;
import static dev.kith.kernel.Species.INTS;
import static dev.kith.kernel.Species.ORDER;
import static dev.kith.kernel.Species.SHORTS;
import static jdk.incubator.vector.VectorOperators.ASHR;
import static jdk.incubator.vector.VectorOperators.I2F;
import static jdk.incubator.vector.VectorOperators.LE;
import static jdk.incubator.vector.VectorOperators.LSHL;

import java.lang.foreign.MemorySegment;
import java.lang.invoke.MethodHandles;
import jdk.incubator.vector.FloatVector;
import jdk.incubator.vector.IntVector;
import jdk.incubator.vector.ShortVector;

/** A template for {@link Specializer}. It works on two vectors of rows at once, called left and right. */
final class VectorCodes implements CodeKernel {
    private static final int STEPS = Specializer.constant(MethodHandles.lookup(), Integer.class, 0);
    private static final long PANEL_BYTES = CodeKernel.panelBytes(STEPS);
    private static final int LANES = INTS.length();
    private static final int VECTOR_BYTES = INTS.vectorByteSize();

    @Override
    public void begin(MemorySegment squares, long offset, int count, float square, float[] totals, int at) {
        for (int row = 0; row < count; row += LANES) {
            FloatVector.fromMemorySegment(FLOATS, squares, offset + (long) row * Float.BYTES, ORDER)
                    .add(square)
                    .intoArray(totals, at + row);
        }
    }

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
        int first = stage * STAGE_WORDS;
        ShortVector bias = IntVector.broadcast(INTS, query[first + BIAS]).reinterpretAsShorts();
        FloatVector scale = FloatVector.broadcast(FLOATS, 0x1p-15f * Float.intBitsToFloat(query[first + SCALE]));
        FloatVector tail = FloatVector.broadcast(FLOATS, 2 * Float.intBitsToFloat(query[first + TAIL]));
        IntVector most = IntVector.broadcast(INTS, Float.floatToRawIntBits(limit));
        long alive = 0;
        for (; panels != 0; panels &= panels - 1) {
            int panel = Long.numberOfTrailingZeros(panels);
            long within = 0;
            for (int row = 0; row < PANEL_ROWS; row += 2 * LANES) {
                long start = offset + panel * PANEL_BYTES + (long) row * Integer.BYTES;
                ShortVector left = bias;
                ShortVector right = bias;
                for (int step = 0; step < STEPS; step++) {
                    ShortVector whole =
                            IntVector.broadcast(INTS, query[first + 2 * step]).reinterpretAsShorts();
                    ShortVector high = IntVector.broadcast(INTS, query[first + 2 * step + 1])
                            .reinterpretAsShorts();
                    ShortVector stored =
                            ShortVector.fromMemorySegment(SHORTS, codes, start + (long) step * STEP_BYTES, ORDER);
                    left = left.add(stored.mul(whole)
                            .add(stored.lanewise(ASHR, Byte.SIZE).mul(high)));
                    stored = ShortVector.fromMemorySegment(
                            SHORTS, codes, start + (long) step * STEP_BYTES + VECTOR_BYTES, ORDER);
                    right = right.add(stored.mul(whole)
                            .add(stored.lanewise(ASHR, Byte.SIZE).mul(high)));
                }
                int out = at + panel * PANEL_ROWS + row;

                // This adds a row's two shorts in the upper half of its int. The lower half adds under one unit.
                IntVector dots = left.reinterpretAsInts();
                IntVector terms = IntVector.fromMemorySegment(INTS, codes, start + (long) STEPS * STEP_BYTES, ORDER);
                FloatVector total = FloatVector.fromArray(FLOATS, totals, out)
                        .sub(terms.lanewise(LSHL, Short.SIZE)
                                .reinterpretAsFloats()
                                .mul(dots.add(dots.lanewise(LSHL, Short.SIZE)).convert(I2F, 0))
                                .mul(scale));
                total.intoArray(totals, out);
                IntVector least =
                        total.sub(terms.reinterpretAsFloats().mul(tail)).reinterpretAsInts();

                dots = right.reinterpretAsInts();
                terms = IntVector.fromMemorySegment(
                        INTS, codes, start + (long) STEPS * STEP_BYTES + VECTOR_BYTES, ORDER);
                total = FloatVector.fromArray(FLOATS, totals, out + LANES)
                        .sub(terms.lanewise(LSHL, Short.SIZE)
                                .reinterpretAsFloats()
                                .mul(dots.add(dots.lanewise(LSHL, Short.SIZE)).convert(I2F, 0))
                                .mul(scale));
                total.intoArray(totals, out + LANES);
                least = least.min(
                        total.sub(terms.reinterpretAsFloats().mul(tail)).reinterpretAsInts());

                within |= least.compare(LE, most).toLong();
            }
            alive |= -within >>> 63 << panel;
        }
        return alive;
    }
}
