package dev.kith.internal.kernel;

import static dev.kith.internal.kernel.Species.FLOATS;
import static dev.kith.internal.kernel.Species.ORDER;

import java.lang.foreign.MemorySegment;
import java.lang.invoke.MethodHandles;
import jdk.incubator.vector.FloatVector;

/** A template for {@link Specializer}. The minimum is taken on the bits, which skips the slow handling of NaN. */
final class VectorGower implements GowerKernel {
    private static final boolean MAPPED = Specializer.constant(MethodHandles.lookup(), Boolean.class, 0);

    @Override
    public void add(
            MemorySegment columns, long offset, float query, float cap, float weight, float limit, float[] sums) {
        Specializer.require(columns.isMapped() == MAPPED);
        FloatVector zero = FloatVector.zero(FLOATS);
        int capBits = Float.floatToRawIntBits(cap);
        for (int row = 0; row < sums.length; row += FLOATS.length()) {
            FloatVector stored =
                    FloatVector.fromMemorySegment(FLOATS, columns, offset + (long) row * Float.BYTES, ORDER);
            FloatVector gap =
                    stored.sub(query).abs().reinterpretAsInts().min(capBits).reinterpretAsFloats();
            zero.blend(gap.sub(limit).mul(weight), stored.eq(stored))
                    .add(FloatVector.fromArray(FLOATS, sums, row))
                    .intoArray(sums, row);
        }
    }

    @Override
    public void addGaps(MemorySegment columns, long offset, float query, float weight, float[] sums) {
        Specializer.require(columns.isMapped() == MAPPED);
        FloatVector weights = FloatVector.broadcast(FLOATS, weight);
        for (int row = 0; row < sums.length; row += FLOATS.length()) {
            FloatVector.fromMemorySegment(FLOATS, columns, offset + (long) row * Float.BYTES, ORDER)
                    .sub(query)
                    .abs()
                    .fma(weights, FloatVector.fromArray(FLOATS, sums, row))
                    .intoArray(sums, row);
        }
    }

    @Override
    public void markBelow(float[] sums, float threshold, long[] marks) {
        FloatVector zero = FloatVector.zero(FLOATS);
        for (int word = 0; word < sums.length / Long.SIZE; word++) {
            long below = 0;
            for (int bit = 0; bit < Long.SIZE; bit += FLOATS.length()) {
                int row = word * Long.SIZE + bit;
                below |= FloatVector.fromArray(FLOATS, sums, row).lt(threshold).toLong() << bit;
                zero.intoArray(sums, row);
            }
            marks[word] = below;
        }
    }
}
