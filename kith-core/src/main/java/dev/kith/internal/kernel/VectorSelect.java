package dev.kith.internal.kernel;

import static dev.kith.internal.kernel.Species.DOUBLES;
import static dev.kith.internal.kernel.Species.INTS;
import static jdk.incubator.vector.VectorOperators.ADD;
import static jdk.incubator.vector.VectorOperators.LE;

import jdk.incubator.vector.DoubleVector;
import jdk.incubator.vector.IntVector;

/**
 * Keeps the sorted list in two registers. After inserting x, rank r holds min(old[r], max(old[r - 1], x)). The even
 * ranks lie in one register and the odd ones in the other, so only one of the two has to be shifted for that.
 */
final class VectorSelect implements SelectKernel {
    private static final int LANES = INTS.length();
    private static final IntVector PREVIOUS_LANE =
            IntVector.zero(INTS).addIndex(1).sub(1).max(0);

    /** A minimum with this makes the first lane lose every maximum. */
    private static final IntVector FIRST_LANE_LEAST =
            IntVector.broadcast(INTS, Integer.MAX_VALUE).withLane(0, Integer.MIN_VALUE);

    @Override
    public int capacity() {
        return 2 * LANES;
    }

    @Override
    public void insert(int[] tags, boolean fresh, double[] keys, long mask) {
        if (fresh) {
            IntVector none = IntVector.broadcast(INTS, Integer.MAX_VALUE);
            none.intoArray(tags, 0);
            none.intoArray(tags, LANES);
        }
        IntVector even = IntVector.fromArray(INTS, tags, 0);
        IntVector odd = IntVector.fromArray(INTS, tags, LANES);
        for (; mask != 0; mask &= mask - 1) {
            int position = Long.numberOfTrailingZeros(mask);
            IntVector tag = IntVector.broadcast(INTS, SelectKernel.tag(keys[position], position));
            IntVector beforeEven = PREVIOUS_LANE.selectFrom(odd).min(FIRST_LANE_LEAST);
            odd = odd.min(even.max(tag));
            even = even.min(beforeEven.max(tag));
        }
        even.intoArray(tags, 0);
        odd.intoArray(tags, LANES);
    }

    @Override
    public int slot(int rank) {
        return (rank & 1) * LANES + (rank >> 1);
    }

    @Override
    public long atMost16(double[] keys, double limit) {
        return atMost(keys, 16, limit);
    }

    @Override
    public long atMost32(double[] keys, double limit) {
        return atMost(keys, 32, limit);
    }

    private static long atMost(double[] keys, int count, double limit) {
        long mask = 0;
        for (int i = 0; i < count; i += DOUBLES.length()) {
            mask |= DoubleVector.fromArray(DOUBLES, keys, i).compare(LE, limit).toLong() << i;
        }
        return mask;
    }

    @Override
    public int countAtMost(double[] keys, int count, double limit) {
        // Counting in lanes is cheaper than moving each mask to a scalar register. The least double has the bits of 1.
        IntVector counts = IntVector.zero(INTS);
        int i = 0;
        for (; i < DOUBLES.loopBound(count); i += DOUBLES.length()) {
            counts = counts.add(DoubleVector.zero(DOUBLES)
                    .blend(
                            Double.MIN_VALUE,
                            DoubleVector.fromArray(DOUBLES, keys, i).compare(LE, limit))
                    .reinterpretAsInts());
        }
        int found = counts.reduceLanes(ADD);
        for (; i < count; i++) {
            found += keys[i] <= limit ? 1 : 0;
        }
        return found;
    }
}
