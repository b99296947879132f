package dev.kith.internal.kernel;

import static dev.kith.internal.kernel.Species.FLOATS;
import static jdk.incubator.vector.VectorOperators.GT;

import jdk.incubator.vector.FloatVector;

/** Compares a vector at a time. */
final class VectorMasks implements MaskKernel {
    @Override
    public long above(float[] values, int at, float limit) {
        long mask = 0;
        for (int i = 0; i < Long.SIZE; i += FLOATS.length()) {
            mask |= FloatVector.fromArray(FLOATS, values, at + i)
                            .compare(GT, limit)
                            .toLong()
                    << i;
        }
        return mask;
    }
}
