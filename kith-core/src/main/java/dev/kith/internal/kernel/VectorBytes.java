package dev.kith.internal.kernel;

import static dev.kith.internal.kernel.Species.INTS;
import static dev.kith.internal.kernel.Species.ORDER;
import static dev.kith.internal.kernel.Species.SHORTS;
import static jdk.incubator.vector.VectorOperators.ADD;
import static jdk.incubator.vector.VectorOperators.LSHR;

import java.lang.foreign.MemorySegment;
import jdk.incubator.vector.IntVector;
import jdk.incubator.vector.ShortVector;

/** Splits each short into its bytes by mask and shift, which is cheaper than widening. A square fits 16 bits. */
final class VectorBytes implements ByteKernel {
    private static final short LOW_BYTE = 0xFF;

    @Override
    public void squares(
            MemorySegment table, int length, int[] rows, int count, MemorySegment query, long offset, int[] squares) {
        for (int i = 0; i < count; i++) {
            long start = (long) rows[i] * length;
            IntVector pairs = IntVector.zero(INTS);
            IntVector uppers = pairs;
            int at = 0;
            do {
                ShortVector stored = ShortVector.fromMemorySegment(SHORTS, table, start + at, ORDER);
                ShortVector asked = ShortVector.fromMemorySegment(SHORTS, query, offset + at, ORDER);
                ShortVector low = stored.and(LOW_BYTE).sub(asked.and(LOW_BYTE));
                ShortVector high = stored.lanewise(LSHR, Byte.SIZE).sub(asked.lanewise(LSHR, Byte.SIZE));
                IntVector lowSquares = low.mul(low).reinterpretAsInts();
                IntVector highSquares = high.mul(high).reinterpretAsInts();
                pairs = pairs.add(lowSquares.add(highSquares));
                uppers = uppers.add(lowSquares.lanewise(LSHR, Short.SIZE).add(highSquares.lanewise(LSHR, Short.SIZE)));
                at += SHORTS.vectorByteSize();
            } while (at != length);
            // Each int counted its upper short 2^16 times, and should have counted it once.
            squares[i] = pairs.sub(uppers.mul(0xFFFF)).reduceLanes(ADD);
        }
    }
}
