package dev.kith.internal.kernel;

import static dev.kith.internal.kernel.ColumnKernel.POINTS;
import static dev.kith.internal.kernel.Species.FLOATS;
import static dev.kith.internal.kernel.Species.INTS;
import static dev.kith.internal.kernel.Species.ORDER;
import static jdk.incubator.vector.VectorOperators.LE;

import java.lang.foreign.MemorySegment;
import java.lang.invoke.MethodHandles;
import jdk.incubator.vector.FloatVector;
import jdk.incubator.vector.IntVector;

/** A template for {@link Specializer}. The minimum is taken on the bits, which skips the slow handling of NaN. */
final class VectorLeaves implements LeafKernel {
    private static final boolean MAPPED = Specializer.constant(MethodHandles.lookup(), Boolean.class, 0);
    private static final long VECTOR_BYTES = FLOATS.vectorByteSize();

    @Override
    public boolean reaches(MemorySegment floats, long offset, int stride, float[] query, float limit) {
        Specializer.require(floats.isMapped() == MAPPED);
        IntVector least = IntVector.broadcast(INTS, Integer.MAX_VALUE);
        for (int first = 0; first < POINTS; first += 2 * FLOATS.length()) {
            FloatVector left = FloatVector.zero(FLOATS);
            FloatVector right = left;
            long at = offset + (long) first * Float.BYTES;
            for (int axis = 0; axis != query.length; axis++, at += (long) stride * Float.BYTES) {
                FloatVector asked = FloatVector.broadcast(FLOATS, query[axis]);
                FloatVector gap =
                        FloatVector.fromMemorySegment(FLOATS, floats, at, ORDER).sub(asked);
                left = gap.fma(gap, left);
                gap = FloatVector.fromMemorySegment(FLOATS, floats, at + VECTOR_BYTES, ORDER)
                        .sub(asked);
                right = gap.fma(gap, right);
            }
            least = least.min(left.reinterpretAsInts().min(right.reinterpretAsInts()));
        }
        return least.compare(LE, Float.floatToRawIntBits(limit)).anyTrue();
    }
}
