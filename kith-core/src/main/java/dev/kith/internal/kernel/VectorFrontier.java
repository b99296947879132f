package dev.kith.internal.kernel;

import static dev.kith.internal.kernel.NodeLayout.BLOCK_EDGES;
import static dev.kith.internal.kernel.Species.FLOATS;
import static dev.kith.internal.kernel.Species.INTS;
import static jdk.incubator.vector.VectorOperators.ASHR;
import static jdk.incubator.vector.VectorOperators.GT;
import static jdk.incubator.vector.VectorOperators.LSHR;
import static jdk.incubator.vector.VectorOperators.LT;
import static jdk.incubator.vector.VectorOperators.MIN;
import static jdk.incubator.vector.VectorOperators.XOR;

import jdk.incubator.vector.FloatVector;
import jdk.incubator.vector.IntVector;

/** Compares floats by their bits where it can, since a minimum of ints is one instruction. */
final class VectorFrontier implements FrontierKernel {
    private static final boolean HAS_TWO_VECTORS = INTS.length() < STRIPES;
    private static final IntVector LANE_NUMBERS = IntVector.zero(INTS).addIndex(1);

    @Override
    public long below(float[] estimates, int from, float limit) {
        long below = 0;
        for (int edge = 0; edge < Long.SIZE; edge += FLOATS.length()) {
            below |= FloatVector.fromArray(FLOATS, estimates, from + edge)
                            .compare(LT, limit)
                            .toLong()
                    << edge;
        }
        return below;
    }

    @Override
    public int argMin(float[] estimates, int from) {
        IntVector least = IntVector.broadcast(INTS, Integer.MAX_VALUE);
        for (int edge = 0; edge < BLOCK_EDGES; edge += INTS.length()) {
            IntVector bits =
                    FloatVector.fromArray(FLOATS, estimates, from + edge).reinterpretAsInts();
            least = least.min(bits.lanewise(XOR, bits.lanewise(ASHR, 31).lanewise(LSHR, 1))
                    .and(-BLOCK_EDGES)
                    .or(LANE_NUMBERS.add(edge)));
        }
        return from + (least.reduceLanes(MIN) & (BLOCK_EDGES - 1));
    }

    @Override
    public void stripeMinima(int[] tags, int count, int[] minima) {
        for (int lane = 0; lane < STRIPES; lane += 2 * INTS.length()) {
            IntVector left = IntVector.broadcast(INTS, Integer.MAX_VALUE);
            IntVector right = left;
            int at = 0;
            do {
                left = left.min(IntVector.fromArray(INTS, tags, at + lane));
                if (HAS_TWO_VECTORS) {
                    right = right.min(IntVector.fromArray(INTS, tags, at + lane + INTS.length()));
                }
                at += STRIPES;
            } while (at != count);
            left.intoArray(minima, lane);
            if (HAS_TWO_VECTORS) {
                right.intoArray(minima, lane + INTS.length());
            }
        }
    }

    @Override
    public int leastAbove(int[] minima, int floor) {
        IntVector none = IntVector.broadcast(INTS, Integer.MAX_VALUE);
        IntVector least = none;
        for (int lane = 0; lane < STRIPES; lane += INTS.length()) {
            IntVector tags = IntVector.fromArray(INTS, minima, lane);
            least = least.min(none.blend(tags, tags.compare(GT, floor)));
        }
        return least.reduceLanes(MIN);
    }
}
