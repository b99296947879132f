package dev.kith.internal.kernel;

import static dev.kith.internal.kernel.Species.FLOATS;
import static dev.kith.internal.kernel.Species.INTS;
import static jdk.incubator.vector.VectorOperators.ADD;

import jdk.incubator.vector.FloatVector;
import jdk.incubator.vector.IntVector;

/** Rounds by addition, which unlike a conversion has no special cases to check for. */
final class VectorRounding implements RoundingKernel {
    private static final int ROUNDER_BITS = Float.floatToRawIntBits(ROUNDER);

    @Override
    public long round(float[] values, int at, float factor, int[] codes) {
        IntVector squares = IntVector.zero(INTS);
        IntVector errors = squares;
        for (int i = 0; i < CodeKernel.STAGE_COORDINATES; i += FLOATS.length()) {
            FloatVector value = FloatVector.fromArray(FLOATS, values, at + i).mul(factor);
            FloatVector shifted = value.add(ROUNDER);
            IntVector code = shifted.reinterpretAsInts().sub(ROUNDER_BITS);
            IntVector error = value.sub(shifted.sub(ROUNDER))
                    .mul(PARTS)
                    .add(ROUNDER)
                    .reinterpretAsInts()
                    .sub(ROUNDER_BITS);
            code.intoArray(codes, i);
            squares = squares.add(code.mul(code));
            errors = errors.add(error.mul(error));
        }
        return (long) errors.reduceLanes(ADD) << Integer.SIZE | squares.reduceLanes(ADD);
    }
}
