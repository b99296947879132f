package dev.kith.internal.kernel;

import static dev.kith.internal.kernel.NodeLayout.BLOCK_EDGES;
import static dev.kith.internal.kernel.NodeLayout.FACTORS;
import static dev.kith.internal.kernel.NodeLayout.GROUP;
import static dev.kith.internal.kernel.NodeLayout.SIGNS;
import static dev.kith.internal.kernel.NodeLayout.TARGETS;
import static dev.kith.internal.kernel.Species.FLOATS;
import static dev.kith.internal.kernel.Species.INTS;
import static dev.kith.internal.kernel.Species.ORDER;
import static jdk.incubator.vector.VectorOperators.ASHR;
import static jdk.incubator.vector.VectorOperators.I2F;
import static jdk.incubator.vector.VectorOperators.LSHL;
import static jdk.incubator.vector.VectorOperators.LSHR;

import java.lang.foreign.MemorySegment;
import java.lang.invoke.MethodHandles;
import jdk.incubator.vector.ByteVector;
import jdk.incubator.vector.FloatVector;
import jdk.incubator.vector.IntVector;
import jdk.incubator.vector.ShortVector;
import jdk.incubator.vector.VectorSpecies;

/**
 * A template for {@link Specializer}. AVX2 has no byte shuffle across its two halves, and the JIT spends five
 * instructions on imitating one, so below 512 bits the look-ups use 128-bit vectors. Loops over a segment end on
 * inequality, since the JIT would give counted ones prologues that are longer than the work.
 */
final class VectorNodes implements NodeKernel {
    private static final int DIMENSIONS = Specializer.constant(MethodHandles.lookup(), Integer.class, 0);
    private static final boolean MAPPED = Specializer.constant(MethodHandles.lookup(), Boolean.class, 1);
    private static final int MIDDLE = NodeKernel.middle(DIMENSIONS);
    private static final int TABLE_BYTES = DIMENSIONS / 4 * ENTRIES;
    private static final int HALF_BLOCK = BLOCK_EDGES / 2;

    /** The sum of an edge's entries where its product with the point is 0. */
    private static final int BIAS = MIDDLE * DIMENSIONS / 4;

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

    /** For each pair of entries, the sign that one bit of its number stands for. */
    private static short[] signs(int bit) {
        short[] signs = new short[ENTRIES / 2];
        for (int pair = 0; pair < signs.length; pair++) {
            signs[pair] = (short) ((pair & bit) == 0 ? -1 : 1);
        }
        return signs;
    }

    @Override
    public int fetchedBytes() {
        return WIDE
                ? NodeLayout.of(Math.min(DIMENSIONS, 6 * GROUP), BLOCK_EDGES).bytes()
                : NodeKernel.super.fetchedBytes();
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
    public void score(MemorySegment nodes, NodeGroup group, float[] point, float base, float squareShare) {
        Specializer.require(nodes.isMapped() == MAPPED);
        int stripe = 0;
        do {
            int lane = stripe % DenseKernel.STRIPES;
            long offset = group.offsets[stripe / DenseKernel.STRIPES] + NodeLayout.OWN_CODE + lane * 4L;
            FloatVector first = FloatVector.zero(FLOATS);
            FloatVector second = first;
            FloatVector third = first;
            FloatVector fourth = first;
            int at = 0;
            do {
                IntVector code = IntVector.fromMemorySegment(INTS, nodes, offset + at, ORDER);
                first = ((FloatVector) code.lanewise(LSHL, 24).convert(I2F, 0))
                        .fma(FloatVector.fromArray(FLOATS, point, at + lane), first);
                second = ((FloatVector) code.lanewise(LSHL, 16).convert(I2F, 0))
                        .fma(FloatVector.fromArray(FLOATS, point, at + lane + 16), second);
                third = ((FloatVector) code.lanewise(LSHL, 8).convert(I2F, 0))
                        .fma(FloatVector.fromArray(FLOATS, point, at + lane + 32), third);
                fourth = ((FloatVector) code.convert(I2F, 0))
                        .fma(FloatVector.fromArray(FLOATS, point, at + lane + 48), fourth);
                at += GROUP;
            } while (at != DIMENSIONS);
            first.add(second).add(third.add(fourth)).intoArray(group.stripes, stripe);
            stripe += INTS.length();
        } while (stripe != group.size * DenseKernel.STRIPES);
        for (int member = 0; member < group.size; member++) {
            long header = nodes.get(Layouts.LONG, group.offsets[member] + NodeLayout.SCALE);
            group.keys[member] = group.key(member, header, base, squareShare);
        }
    }

    @Override
    public void estimate(MemorySegment nodes, NodeGroup group, int block, byte[] tables, float step) {
        if (WIDE) {
            sumWide(nodes, group, block + SIGNS, tables);
        } else {
            sumNarrow(nodes, group, block + SIGNS, tables);
        }
        weigh(nodes, group, block, step);
    }

    /** Turns sums into estimates. The first 16 edges of a block have the lower shorts of its sums, and the others the upper. */
    private static void weigh(MemorySegment nodes, NodeGroup group, int block, float step) {
        Specializer.require(nodes.isMapped() == MAPPED);
        int[] sums = group.sums;
        int[] targets = group.targets;
        float[] estimates = group.estimates;
        FloatVector unit = (FloatVector) EDGES.withLanes(float.class).zero();
        unit = unit.broadcast(-step);
        int place = 0;
        do {
            long start = group.offsets[place >>> 5] + block;
            FloatVector key = unit.broadcast(group.keys[place >>> 5]);
            for (int edge = 0; edge < HALF_BLOCK; edge += EDGES.length()) {
                IntVector both = IntVector.fromArray(EDGES, sums, place + edge);
                IntVector factors = IntVector.fromMemorySegment(EDGES, nodes, start + FACTORS + edge * 4L, ORDER);
                factors.lanewise(LSHL, Short.SIZE)
                        .reinterpretAsFloats()
                        .fma(
                                unit.mul(both.lanewise(LSHL, Short.SIZE)
                                        .lanewise(ASHR, Short.SIZE)
                                        .convert(I2F, 0)),
                                factors.reinterpretAsFloats().add(key))
                        .intoArray(estimates, place + edge);
                factors = IntVector.fromMemorySegment(EDGES, nodes, start + FACTORS + (HALF_BLOCK + edge) * 4L, ORDER);
                factors.lanewise(LSHL, Short.SIZE)
                        .reinterpretAsFloats()
                        .fma(
                                unit.mul(both.lanewise(ASHR, Short.SIZE).convert(I2F, 0)),
                                factors.reinterpretAsFloats().add(key))
                        .intoArray(estimates, place + HALF_BLOCK + edge);
                IntVector.fromMemorySegment(EDGES, nodes, start + TARGETS + edge * 4L, ORDER)
                        .intoArray(targets, place + edge);
                IntVector.fromMemorySegment(EDGES, nodes, start + TARGETS + (HALF_BLOCK + edge) * 4L, ORDER)
                        .intoArray(targets, place + HALF_BLOCK + edge);
            }
            place += BLOCK_EDGES;
        } while (place != group.size * BLOCK_EDGES);
    }

    /** Sums bytes in shorts: once as they are, and once shifted down a byte, which tells the two apart at the end. */
    private static void sumNarrow(MemorySegment nodes, NodeGroup group, int signsAt, byte[] tables) {
        Specializer.require(nodes.isMapped() == MAPPED);
        int[] sums = group.sums;
        int place = 0;
        do {
            long offset = group.offsets[place >>> 5] + signsAt;
            ShortVector left = ShortVector.broadcast(PAIRS, (short) (-BIAS * 0x101));
            ShortVector leftOdd = ShortVector.broadcast(PAIRS, (short) -BIAS);
            ShortVector right = left;
            ShortVector rightOdd = leftOdd;
            int at = 0;
            do {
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

                at += 64;
            } while (at != TABLE_BYTES);
            left.sub(leftOdd.lanewise(LSHL, Byte.SIZE)).reinterpretAsInts().intoArray(sums, place);
            right.sub(rightOdd.lanewise(LSHL, Byte.SIZE)).reinterpretAsInts().intoArray(sums, place + 4);
            leftOdd.reinterpretAsInts().intoArray(sums, place + 8);
            rightOdd.reinterpretAsInts().intoArray(sums, place + 12);
            place += BLOCK_EDGES;
        } while (place != group.size * BLOCK_EDGES);
    }

    /** A vector holds four tables, and the signs of 16 coordinates of all edges. Its halves are added at the end. */
    private static void sumWide(MemorySegment nodes, NodeGroup group, int signsAt, byte[] tables) {
        Specializer.require(nodes.isMapped() == MAPPED);
        IntVector lowTable = TABLE_OF_BYTE;
        IntVector highTable = TABLE_OF_BYTE.add(0x10101010);
        int[] sums = group.sums;
        int place = 0;
        do {
            long offset = group.offsets[place >>> 5] + signsAt;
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
            all.sub(odd.lanewise(LSHL, Byte.SIZE)).reinterpretAsInts().intoArray(sums, place);
            odd.reinterpretAsInts().intoArray(sums, place + 16);
            for (int half = 0; half < 2; half++) {
                IntVector.fromArray(EDGES, sums, place + 16 * half)
                        .reinterpretAsShorts()
                        .add(IntVector.fromArray(EDGES, sums, place + 16 * half + 8)
                                .reinterpretAsShorts())
                        .sub((short) BIAS)
                        .reinterpretAsInts()
                        .intoArray(sums, place + 8 * half);
            }
            place += BLOCK_EDGES;
        } while (place != group.size * BLOCK_EDGES);
    }
}
