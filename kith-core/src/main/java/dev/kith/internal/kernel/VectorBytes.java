package dev.kith.internal.kernel;

import static dev.kith.internal.kernel.Species.BYTES;
import static dev.kith.internal.kernel.Species.INTS;
import static dev.kith.internal.kernel.Species.ORDER;
import static jdk.incubator.vector.VectorOperators.ADD;
import static jdk.incubator.vector.VectorOperators.LSHL;
import static jdk.incubator.vector.VectorOperators.LSHR;
import static jdk.incubator.vector.VectorOperators.XOR;

import java.lang.foreign.MemorySegment;
import java.lang.invoke.MethodHandles;
import java.util.Arrays;
import jdk.incubator.vector.ByteVector;
import jdk.incubator.vector.IntVector;
import jdk.incubator.vector.ShortVector;

/** A template for {@link Specializer}. */
final class VectorBytes implements ByteKernel {
    private static final boolean MAPPED = Specializer.constant(MethodHandles.lookup(), Boolean.class, 0);
    private static final int LANES = BYTES.length();
    private static final byte[] ZEROS_THEN_ONES = new byte[2 * LANES];

    static {
        Arrays.fill(ZEROS_THEN_ONES, LANES, 2 * LANES, (byte) -1);
    }

    /** A gap fits an unsigned byte, and its square an unsigned short. Two of those are summed as one int. */
    @Override
    public void distances(MemorySegment data, int[] rows, int count, byte flip, byte[] point, double[] distances) {
        Specializer.require(data.isMapped() == MAPPED);
        if (point.length < LANES) {
            new ScalarBytes().distances(data, rows, count, flip, point, distances);
            return;
        }
        int end = (point.length + LANES - 1) & -LANES;
        for (int i = 0; i < count; i++) {
            long offset = (long) rows[i] * point.length;
            IntVector both = IntVector.zero(INTS);
            IntVector upper = both;
            int at = 0;
            do {
                // The last vector ends with the row, and leaves out what it shares with the one before.
                int from = Math.min(at, point.length - LANES);
                ByteVector stored = ByteVector.fromMemorySegment(BYTES, data, offset + from, ORDER)
                        .lanewise(XOR, flip);
                ByteVector asked = ByteVector.fromArray(BYTES, point, from);
                ShortVector gaps = stored.max(asked)
                        .sub(stored.min(asked))
                        .and(ByteVector.fromArray(BYTES, ZEROS_THEN_ONES, LANES + from - at))
                        .reinterpretAsShorts();
                ShortVector even = gaps.and((short) 0xFF);
                ShortVector odd = gaps.lanewise(LSHR, Byte.SIZE);
                IntVector evenSquares = even.mul(even).reinterpretAsInts();
                IntVector oddSquares = odd.mul(odd).reinterpretAsInts();
                both = both.add(evenSquares.add(oddSquares));
                upper = upper.add(evenSquares.lanewise(LSHR, Short.SIZE).add(oddSquares.lanewise(LSHR, Short.SIZE)));
                at += LANES;
            } while (at != end);
            distances[i] = Math.sqrt(
                    both.sub(upper.lanewise(LSHL, Short.SIZE)).add(upper).reduceLanes(ADD));
        }
    }
}
