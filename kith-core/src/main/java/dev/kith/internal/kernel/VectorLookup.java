package dev.kith.internal.kernel;

import static dev.kith.internal.kernel.Species.BYTES;
import static dev.kith.internal.kernel.Species.FLOATS;
import static dev.kith.internal.kernel.Species.INTS;
import static dev.kith.internal.kernel.Species.ORDER;
import static dev.kith.internal.kernel.Species.SHORTS;
import static jdk.incubator.vector.VectorOperators.I2F;
import static jdk.incubator.vector.VectorOperators.LSHL;
import static jdk.incubator.vector.VectorOperators.LSHR;
import static jdk.incubator.vector.VectorOperators.MAX;

import java.lang.foreign.MemorySegment;
import java.lang.invoke.MethodHandles;
import jdk.incubator.vector.ByteVector;
import jdk.incubator.vector.FloatVector;
import jdk.incubator.vector.IntVector;
import jdk.incubator.vector.ShortVector;
import jdk.incubator.vector.VectorShape;
import jdk.incubator.vector.VectorSpecies;

/**
 * A template for {@link Specializer}. It looks codes up with one shuffle for a whole vector of rows (André, Kermarrec
 * and Le Scouarnec, 2015).
 */
final class VectorLookup implements LookupKernel {
    private static final boolean MAPPED = Specializer.constant(MethodHandles.lookup(), Boolean.class, 0);
    private static final int LANES = FLOATS.length();
    private static final int WIDTH = BYTES.length();
    private static final int QUARTER = BLOCK / 4;
    private static final VectorSpecies<Byte> NARROW_BYTES =
            VectorSpecies.of(byte.class, VectorShape.forBitSize(Math.max(Long.SIZE, Species.BITS / 4)));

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
    public int tableBytes() {
        return WIDTH;
    }

    @Override
    public void round(float[] entries, float factor, int middle, byte[] tables) {
        for (int at = 0; at < entries.length; at += LANES) {
            IntVector whole = FloatVector.fromArray(FLOATS, entries, at)
                    .mul(factor)
                    .add(RoundingKernel.ROUNDER + middle)
                    .reinterpretAsInts();
            ByteVector bytes = (ByteVector) whole.castShape(NARROW_BYTES, 0);
            int first = at / ENTRIES * WIDTH + at % ENTRIES;
            for (int copy = 0; copy < WIDTH; copy += ENTRIES) {
                bytes.intoArray(tables, first + copy);
            }
        }
    }

    @Override
    public void estimate(
            MemorySegment codes,
            long offset,
            int pairs,
            byte[] tables,
            float base,
            float weight,
            float step,
            float[] estimates,
            int at) {
        Specializer.require(codes.isMapped() == MAPPED);
        sum(codes, offset, pairs, tables, estimates, at);
        for (int lane = 0; lane < BLOCK; lane += WIDTH) {
            FloatVector whole = FloatVector.fromArray(FLOATS, estimates, at + lane / 4);
            FloatVector shifted = FloatVector.fromArray(FLOATS, estimates, at + lane / 4 + QUARTER);
            IntVector fourth = shifted.reinterpretAsInts().lanewise(LSHR, Short.SIZE);
            IntVector third = whole.reinterpretAsInts()
                    .lanewise(LSHR, Short.SIZE)
                    .sub(fourth.lanewise(LSHL, Byte.SIZE))
                    .and(0xFFFF);
            IntVector second = shifted.reinterpretAsInts()
                    .sub(third.lanewise(LSHL, Byte.SIZE))
                    .and(0xFFFF);
            IntVector first = whole.reinterpretAsInts()
                    .sub(second.lanewise(LSHL, Byte.SIZE))
                    .and(0xFFFF);
            first.convert(I2F, 0).reinterpretAsFloats().intoArray(estimates, at + lane / 4);
            second.convert(I2F, 0).reinterpretAsFloats().intoArray(estimates, at + lane / 4 + QUARTER);
            third.convert(I2F, 0).reinterpretAsFloats().intoArray(estimates, at + lane / 4 + 2 * QUARTER);
            fourth.convert(I2F, 0).reinterpretAsFloats().intoArray(estimates, at + lane / 4 + 3 * QUARTER);
        }
        for (int row = 0; row < BLOCK; row += LANES) {
            FloatVector.fromMemorySegment(
                            FLOATS, codes, offset + (long) pairs * BLOCK + (long) row * Float.BYTES, ORDER)
                    .mul(weight)
                    .add(base)
                    .add(FloatVector.fromArray(FLOATS, estimates, at + row).mul(step))
                    .reinterpretAsInts()
                    .max(0)
                    .reinterpretAsFloats()
                    .intoArray(estimates, at + row);
        }
    }

    /** Four rows share an int. It is summed as two shorts, and again shifted down a byte, which tells the four apart. */
    private static void sum(MemorySegment codes, long offset, int pairs, byte[] tables, float[] sums, int at) {
        Specializer.require(codes.isMapped() == MAPPED);
        for (int lane = 0; lane < BLOCK; lane += 2 * WIDTH) {
            ShortVector whole = ShortVector.zero(SHORTS);
            ShortVector shifted = whole;
            ShortVector nextWhole = whole;
            ShortVector nextShifted = whole;
            int table = 0;
            long start = offset + lane;
            // The JIT would unroll a counted loop until the sums no longer fit the registers.
            do {
                // A table is repeated to fill a vector, and an index wraps around, so its upper bits need no mask.
                ByteVector even = ByteVector.fromArray(BYTES, tables, table);
                ByteVector odd = ByteVector.fromArray(BYTES, tables, table + WIDTH);
                IntVector both = IntVector.fromMemorySegment(INTS, codes, start, ORDER);
                ByteVector picked = both.reinterpretAsBytes()
                        .selectFrom(even)
                        .add(both.lanewise(LSHR, 4).reinterpretAsBytes().selectFrom(odd));
                whole = whole.add(picked.reinterpretAsShorts());
                shifted = shifted.add(
                        picked.reinterpretAsInts().lanewise(LSHR, Byte.SIZE).reinterpretAsShorts());
                if (WIDTH < BLOCK) {
                    both = IntVector.fromMemorySegment(INTS, codes, start + WIDTH, ORDER);
                    picked = both.reinterpretAsBytes()
                            .selectFrom(even)
                            .add(both.lanewise(LSHR, 4).reinterpretAsBytes().selectFrom(odd));
                    nextWhole = nextWhole.add(picked.reinterpretAsShorts());
                    nextShifted = nextShifted.add(
                            picked.reinterpretAsInts().lanewise(LSHR, Byte.SIZE).reinterpretAsShorts());
                }
                start += BLOCK;
                table += 2 * WIDTH;
            } while (table != 2 * WIDTH * pairs);
            whole.reinterpretAsFloats().intoArray(sums, at + lane / 4);
            shifted.reinterpretAsFloats().intoArray(sums, at + lane / 4 + QUARTER);
            if (WIDTH < BLOCK) {
                nextWhole.reinterpretAsFloats().intoArray(sums, at + lane / 4 + LANES);
                nextShifted.reinterpretAsFloats().intoArray(sums, at + lane / 4 + LANES + QUARTER);
            }
        }
    }
}
