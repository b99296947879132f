package dev.kith.kernel;

import static dev.kith.kernel.Species.BYTES;
import static dev.kith.kernel.Species.FLOATS;
import static dev.kith.kernel.Species.INTS;
import static dev.kith.kernel.Species.ORDER;
import static dev.kith.kernel.Species.SHORTS;
import static jdk.incubator.vector.VectorOperators.I2F;
import static jdk.incubator.vector.VectorOperators.LE;
import static jdk.incubator.vector.VectorOperators.LSHL;
import static jdk.incubator.vector.VectorOperators.LSHR;
import static jdk.incubator.vector.VectorOperators.MAX;

import java.lang.foreign.MemorySegment;
import jdk.incubator.vector.ByteVector;
import jdk.incubator.vector.FloatVector;
import jdk.incubator.vector.IntVector;
import jdk.incubator.vector.ShortVector;

/** Looks codes up with one shuffle for a whole vector of rows (André, Kermarrec and Le Scouarnec, 2015). */
final class VectorLookup implements LookupKernel {
    private static final int LANES = FLOATS.length();
    private static final int HALF = BLOCK / 2;
    private static final byte NIBBLE = 15;

    @Override
    public float fill(float[] point, float[] words, float[] base, int entries, float[] tables) {
        int width = words.length / base.length;
        // The bits of a magnitude sort as it does, and an integer maximum is far cheaper than one that minds NaN.
        IntVector largest = IntVector.zero(INTS);
        for (int at = 0, first = 0, code = 0; at < base.length; at += LANES) {
            FloatVector entry = FloatVector.fromArray(FLOATS, base, at);
            for (int column = first; column < first + width; column++) {
                entry = entry.add(FloatVector.fromArray(FLOATS, words, column * entries + code)
                        .mul(point[column]));
            }
            entry.intoArray(tables, at);
            largest = largest.max(entry.abs().reinterpretAsInts());
            code += LANES;
            if (code == entries) {
                code = 0;
                first += width;
            }
        }
        return Float.intBitsToFloat(largest.reduceLanes(MAX));
    }

    @Override
    public void sum(MemorySegment codes, long offset, int pairs, byte[] tables, int[] sums) {
        for (int lane = 0; lane < BLOCK; lane += BYTES.length()) {
            // Two rows share a short. The odd one is also summed alone, and is taken out of the shared sum at the end.
            ShortVector shared = ShortVector.zero(SHORTS);
            ShortVector odd = shared;
            for (int pair = 0; pair < pairs; pair++) {
                ByteVector both =
                        ByteVector.fromMemorySegment(BYTES, codes, offset + lane + (long) pair * BLOCK, ORDER);
                ByteVector high = both.reinterpretAsShorts().lanewise(LSHR, 4).reinterpretAsBytes();
                ShortVector first = look(both, tables, 2 * pair);
                ShortVector second = look(high, tables, 2 * pair + 1);
                shared = shared.add(first.add(second));
                odd = odd.add(first.lanewise(LSHR, Byte.SIZE).add(second.lanewise(LSHR, Byte.SIZE)));
            }
            shared.sub(odd.lanewise(LSHL, Byte.SIZE)).reinterpretAsInts().intoArray(sums, lane / 4);
            odd.reinterpretAsInts().intoArray(sums, HALF / 2 + lane / 4);
        }
    }

    @Override
    public long estimate(
            int[] sums,
            float step,
            MemorySegment constants,
            long offset,
            float weight,
            float limit,
            float[] estimates) {
        long mask = 0;
        for (int row = 0; row < BLOCK; row += LANES) {
            IntVector sum = IntVector.fromArray(INTS, sums, row & (HALF - 1))
                    .lanewise(LSHR, row / HALF * Short.SIZE)
                    .and(0xFFFF);
            FloatVector constant =
                    FloatVector.fromMemorySegment(FLOATS, constants, offset + (long) row * Float.BYTES, ORDER);
            FloatVector estimate = ((FloatVector) sum.convert(I2F, 0)).mul(step).add(constant.mul(weight));
            estimate.intoArray(estimates, row);
            mask |= estimate.compare(LE, limit).toLong() << row;
        }
        return mask;
    }

    /** The vector that starts at a table also holds later ones, which a 4-bit index never reaches. */
    private static ShortVector look(ByteVector codes, byte[] tables, int subspace) {
        return codes.and(NIBBLE)
                .selectFrom(ByteVector.fromArray(BYTES, tables, subspace * ENTRIES))
                .reinterpretAsShorts();
    }
}
