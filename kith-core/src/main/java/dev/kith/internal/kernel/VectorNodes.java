package dev.kith.internal.kernel;

import static dev.kith.internal.kernel.NodeLayout.BLOCK_EDGES;
import static dev.kith.internal.kernel.NodeLayout.FACTORS;
import static dev.kith.internal.kernel.NodeLayout.GROUP;
import static dev.kith.internal.kernel.NodeLayout.SIGNS;
import static dev.kith.internal.kernel.Species.FLOATS;
import static dev.kith.internal.kernel.Species.INTS;
import static dev.kith.internal.kernel.Species.ORDER;
import static jdk.incubator.vector.VectorOperators.ASHR;
import static jdk.incubator.vector.VectorOperators.I2F;
import static jdk.incubator.vector.VectorOperators.LSHL;
import static jdk.incubator.vector.VectorOperators.LSHR;
import static jdk.incubator.vector.VectorOperators.LT;
import static jdk.incubator.vector.VectorOperators.MIN;
import static jdk.incubator.vector.VectorOperators.XOR;

import java.lang.foreign.MemorySegment;
import java.lang.invoke.MethodHandles;
import jdk.incubator.vector.ByteVector;
import jdk.incubator.vector.FloatVector;
import jdk.incubator.vector.IntVector;
import jdk.incubator.vector.ShortVector;
import jdk.incubator.vector.VectorSpecies;

/**
 * A template for {@link Specializer}. AVX2 has no byte shuffle across its two halves, and the JIT spends five
 * instructions on imitating one, so below 512 bits the look-ups use 128-bit vectors.
 */
final class VectorNodes implements NodeKernel {
    private static final int DIMENSIONS = Specializer.constant(MethodHandles.lookup(), Integer.class, 0);
    private static final boolean MAPPED = Specializer.constant(MethodHandles.lookup(), Boolean.class, 1);
    private static final int MIDDLE = NodeKernel.middle(DIMENSIONS);
    private static final int TABLE_BYTES = DIMENSIONS / 4 * ENTRIES;
    private static final boolean WIDE = Species.BITS == 512;

    private static final VectorSpecies<Byte> BYTES = WIDE ? ByteVector.SPECIES_512 : ByteVector.SPECIES_128;
    private static final VectorSpecies<Integer> WORDS = BYTES.withLanes(int.class);
    private static final VectorSpecies<Integer> EDGES = WIDE ? IntVector.SPECIES_256 : INTS;

    private static final VectorSpecies<Short> PAIRS = ShortVector.SPECIES_128;
    private static final ShortVector SECOND_SIGN = ShortVector.fromArray(PAIRS, signs(1), 0);
    private static final ShortVector THIRD_SIGN = ShortVector.fromArray(PAIRS, signs(2), 0);
    private static final ShortVector FOURTH_SIGN = ShortVector.fromArray(PAIRS, signs(4), 0);

    /** In a 512-bit vector, the first of the two tables that each byte of a line of signs looks up. */
    private static final IntVector TABLE_OF_BYTE =
            IntVector.zero(WORDS).addIndex(1).lanewise(LSHR, 3).mul(0x20202020);

    private static final IntVector LANE_NUMBERS = IntVector.zero(INTS).addIndex(1);

    /** For each pair of entries, the sign that one bit of its number stands for. */
    private static short[] signs(int bit) {
        short[] signs = new short[ENTRIES / 2];
        for (int pair = 0; pair < signs.length; pair++) {
            signs[pair] = (short) ((pair & bit) == 0 ? -1 : 1);
        }
        return signs;
    }

    @Override
    public void fillTables(float[] point, float factor, byte[] tables) {
        // Each short makes two adjacent entries, which differ in the first sign.
        for (int i = 0; i < DIMENSIONS; i += 4) {
            short first = (short) (point[i] * factor);
            ShortVector others = SECOND_SIGN
                    .mul((short) (point[i + 1] * factor))
                    .add(THIRD_SIGN.mul((short) (point[i + 2] * factor)))
                    .add(FOURTH_SIGN.mul((short) (point[i + 3] * factor)))
                    .add((short) ((2 * MIDDLE + 1) << (FRACTION - 1)));
            others.sub(first)
                    .lanewise(LSHR, FRACTION)
                    .or(others.add(first).and((short) 0xFF00))
                    .reinterpretAsBytes()
                    .intoArray(tables, i / 4 * ENTRIES);
        }
    }

    @Override
    public float dot(MemorySegment nodes, long offset, float[] point, float[] stripes) {
        Specializer.require(nodes.isMapped() == MAPPED);
        for (int lane = 0; lane < DenseKernel.STRIPES; lane += INTS.length()) {
            FloatVector first = FloatVector.zero(FLOATS);
            FloatVector second = first;
            FloatVector third = first;
            FloatVector fourth = first;
            for (int at = 0; at < DIMENSIONS; at += GROUP) {
                IntVector code = IntVector.fromMemorySegment(INTS, nodes, offset + at + lane * 4L, ORDER);
                first = ((FloatVector) code.lanewise(LSHL, 24).convert(I2F, 0))
                        .fma(FloatVector.fromArray(FLOATS, point, at + lane), first);
                second = ((FloatVector) code.lanewise(LSHL, 16).convert(I2F, 0))
                        .fma(FloatVector.fromArray(FLOATS, point, at + lane + 16), second);
                third = ((FloatVector) code.lanewise(LSHL, 8).convert(I2F, 0))
                        .fma(FloatVector.fromArray(FLOATS, point, at + lane + 32), third);
                fourth = ((FloatVector) code.convert(I2F, 0))
                        .fma(FloatVector.fromArray(FLOATS, point, at + lane + 48), fourth);
            }
            first.add(second).add(third.add(fourth)).intoArray(stripes, lane);
        }
        return DenseKernel.sum(stripes, 0);
    }

    @Override
    public int estimate(
            MemorySegment nodes,
            long block,
            byte[] tables,
            float step,
            float key,
            float limit,
            int[] sums,
            float[] estimates) {
        Specializer.require(nodes.isMapped() == MAPPED);
        if (WIDE) {
            sumWide(nodes, block + SIGNS, tables, sums);
        } else {
            sumNarrow(nodes, block + SIGNS, tables, sums);
        }
        long below = 0;
        for (int edge = 0; edge < BLOCK_EDGES; edge += EDGES.length()) {
            // The first 16 edges have the lower shorts of the sums, and the others the upper.
            IntVector sum = IntVector.fromArray(EDGES, sums, edge & 15)
                    .lanewise(LSHR, edge & 16)
                    .and(0xFFFF)
                    .sub(MIDDLE * DIMENSIONS / 4);
            IntVector factors = IntVector.fromMemorySegment(EDGES, nodes, block + FACTORS + edge * 4L, ORDER);
            FloatVector estimate = factors.reinterpretAsFloats()
                    .add(key)
                    .sub(factors.lanewise(LSHL, Short.SIZE)
                            .reinterpretAsFloats()
                            .mul(step)
                            .mul(sum.convert(I2F, 0)));
            estimate.intoArray(estimates, edge);
            below |= estimate.compare(LT, limit).toLong() << edge;
        }
        return (int) below;
    }

    /** Sums bytes in shorts: once as they are, and once shifted down a byte, which tells the two apart at the end. */
    private static void sumNarrow(MemorySegment nodes, long offset, byte[] tables, int[] sums) {
        Specializer.require(nodes.isMapped() == MAPPED);
        ShortVector left = ShortVector.zero(PAIRS);
        ShortVector leftOdd = left;
        ShortVector right = left;
        ShortVector rightOdd = left;
        for (int at = 0; at < TABLE_BYTES; at += 64) {
            // An index wraps around, so a nibble needs no mask.
            ByteVector low = ByteVector.fromArray(BYTES, tables, at);
            ByteVector high = ByteVector.fromArray(BYTES, tables, at + 16);
            IntVector signs = IntVector.fromMemorySegment(WORDS, nodes, offset + at, ORDER);
            ByteVector leftBytes = signs.reinterpretAsBytes()
                    .selectFrom(low)
                    .add(signs.lanewise(LSHR, 4).reinterpretAsBytes().selectFrom(high));
            signs = IntVector.fromMemorySegment(WORDS, nodes, offset + at + 16, ORDER);
            ByteVector rightBytes = signs.reinterpretAsBytes()
                    .selectFrom(low)
                    .add(signs.lanewise(LSHR, 4).reinterpretAsBytes().selectFrom(high));

            low = ByteVector.fromArray(BYTES, tables, at + 32);
            high = ByteVector.fromArray(BYTES, tables, at + 48);
            signs = IntVector.fromMemorySegment(WORDS, nodes, offset + at + 32, ORDER);
            leftBytes = leftBytes
                    .add(signs.reinterpretAsBytes().selectFrom(low))
                    .add(signs.lanewise(LSHR, 4).reinterpretAsBytes().selectFrom(high));
            signs = IntVector.fromMemorySegment(WORDS, nodes, offset + at + 48, ORDER);
            rightBytes = rightBytes
                    .add(signs.reinterpretAsBytes().selectFrom(low))
                    .add(signs.lanewise(LSHR, 4).reinterpretAsBytes().selectFrom(high));

            left = left.add(leftBytes.reinterpretAsShorts());
            leftOdd = leftOdd.add(leftBytes.reinterpretAsShorts().lanewise(LSHR, Byte.SIZE));
            right = right.add(rightBytes.reinterpretAsShorts());
            rightOdd = rightOdd.add(rightBytes.reinterpretAsShorts().lanewise(LSHR, Byte.SIZE));
        }
        left.sub(leftOdd.lanewise(LSHL, Byte.SIZE)).reinterpretAsInts().intoArray(sums, 0);
        right.sub(rightOdd.lanewise(LSHL, Byte.SIZE)).reinterpretAsInts().intoArray(sums, 4);
        leftOdd.reinterpretAsInts().intoArray(sums, 8);
        rightOdd.reinterpretAsInts().intoArray(sums, 12);
    }

    /** A vector holds four tables, and the signs of 16 coordinates of all edges. Its halves are added at the end. */
    private static void sumWide(MemorySegment nodes, long offset, byte[] tables, int[] sums) {
        Specializer.require(nodes.isMapped() == MAPPED);
        IntVector lowTable = TABLE_OF_BYTE;
        IntVector highTable = TABLE_OF_BYTE.add(0x10101010);
        ShortVector all = IntVector.zero(WORDS).reinterpretAsShorts();
        ShortVector odd = all;
        int at = 0;
        do {
            ByteVector four = ByteVector.fromArray(BYTES, tables, at);
            IntVector signs = IntVector.fromMemorySegment(WORDS, nodes, offset + at, ORDER);
            ByteVector bytes = signs.and(0x0F0F0F0F)
                    .or(lowTable)
                    .reinterpretAsBytes()
                    .selectFrom(four)
                    .add(signs.lanewise(LSHR, 4)
                            .and(0x0F0F0F0F)
                            .or(highTable)
                            .reinterpretAsBytes()
                            .selectFrom(four));
            four = ByteVector.fromArray(BYTES, tables, at + 64);
            signs = IntVector.fromMemorySegment(WORDS, nodes, offset + at + 64, ORDER);
            bytes = bytes.add(signs.and(0x0F0F0F0F)
                            .or(lowTable)
                            .reinterpretAsBytes()
                            .selectFrom(four))
                    .add(signs.lanewise(LSHR, 4)
                            .and(0x0F0F0F0F)
                            .or(highTable)
                            .reinterpretAsBytes()
                            .selectFrom(four));
            all = all.add(bytes.reinterpretAsShorts());
            odd = odd.add(bytes.reinterpretAsShorts().lanewise(LSHR, Byte.SIZE));
            at += 128;
        } while (at != TABLE_BYTES);
        all.sub(odd.lanewise(LSHL, Byte.SIZE)).reinterpretAsInts().intoArray(sums, 0);
        odd.reinterpretAsInts().intoArray(sums, 16);
        IntVector.fromArray(EDGES, sums, 0)
                .add(IntVector.fromArray(EDGES, sums, 8))
                .intoArray(sums, 0);
        IntVector.fromArray(EDGES, sums, 16)
                .add(IntVector.fromArray(EDGES, sums, 24))
                .intoArray(sums, 8);
    }

    @Override
    public int argMin(float[] estimates) {
        IntVector least = IntVector.broadcast(INTS, Integer.MAX_VALUE);
        for (int edge = 0; edge < BLOCK_EDGES; edge += INTS.length()) {
            IntVector bits = FloatVector.fromArray(FLOATS, estimates, edge).reinterpretAsInts();
            least = least.min(bits.lanewise(XOR, bits.lanewise(ASHR, 31).lanewise(LSHR, 1))
                    .and(-BLOCK_EDGES)
                    .or(LANE_NUMBERS.add(edge)));
        }
        return least.reduceLanes(MIN) & (BLOCK_EDGES - 1);
    }

    @Override
    public int min(int[] keys, int count) {
        IntVector least = IntVector.broadcast(INTS, Integer.MAX_VALUE);
        int at = 0;
        do {
            for (int lane = 0; lane < KEY_STEP; lane += INTS.length()) {
                least = least.min(IntVector.fromArray(INTS, keys, at + lane));
            }
            at += KEY_STEP;
        } while (at < count);
        return least.reduceLanes(MIN);
    }
}
