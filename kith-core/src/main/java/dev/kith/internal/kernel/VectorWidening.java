package dev.kith.internal.kernel;

import static dev.kith.internal.kernel.Species.FLOATS;
import static dev.kith.internal.kernel.Species.INTS;
import static dev.kith.internal.kernel.Species.ORDER;
import static jdk.incubator.vector.VectorOperators.GE;
import static jdk.incubator.vector.VectorOperators.LSHL;

import java.lang.foreign.MemorySegment;
import java.lang.invoke.MethodHandles;
import jdk.incubator.vector.FloatVector;
import jdk.incubator.vector.IntVector;
import jdk.incubator.vector.VectorShape;
import jdk.incubator.vector.VectorSpecies;

/** A template for {@link Specializer}. */
final class VectorWidening implements WideningKernel {
    private static final RowEncoding ENCODING = Specializer.constant(MethodHandles.lookup(), RowEncoding.class, 0);
    private static final boolean MAPPED = Specializer.constant(MethodHandles.lookup(), Boolean.class, 1);

    private static final long BYTES = ENCODING.bytes();

    /** No vector has fewer than 64 bits, so the narrowest machines load twice the bytes that they use. */
    private static final VectorSpecies<?> STORED = BYTES == 1
            ? VectorSpecies.of(byte.class, VectorShape.forBitSize(Math.max(Long.SIZE, Species.BITS / 4)))
            : VectorSpecies.of(short.class, VectorShape.forBitSize(Species.BITS / 2));

    // A float16's exponent and fraction, moved to a float's places, need only the difference of the two biases.
    private static final int FRACTION_SHIFT = 13;
    private static final int SIGN_AND_MAGNITUDE = 0x8FFF_E000;
    private static final float BIAS = 0x1p112f;
    private static final int FLOAT16_INFINITY = 0x7C00;
    private static final int FLOAT_INFINITY = 0x7F80_0000;

    @Override
    public int widen(MemorySegment data, long offset, int count, MemorySegment floats, long floatOffset) {
        Specializer.require(data.isMapped() == MAPPED);
        int done = 0;
        for (; done <= count - STORED.length(); done += INTS.length()) {
            IntVector stored = (IntVector)
                    STORED.fromMemorySegment(data, offset + done * BYTES, ORDER).castShape(INTS, 0);
            FloatVector wide;
            if (ENCODING == RowEncoding.FLOAT16) {
                IntVector finite = stored.lanewise(LSHL, FRACTION_SHIFT)
                        .and(SIGN_AND_MAGNITUDE)
                        .reinterpretAsFloats()
                        .mul(BIAS)
                        .reinterpretAsInts();
                wide = finite.blend(
                                finite.or(FLOAT_INFINITY),
                                stored.and(Short.MAX_VALUE).compare(GE, FLOAT16_INFINITY))
                        .reinterpretAsFloats();
            } else if (ENCODING == RowEncoding.BFLOAT16) {
                wide = stored.lanewise(LSHL, Short.SIZE).reinterpretAsFloats();
            } else {
                wide = (FloatVector) (ENCODING == RowEncoding.UINT8 ? stored.and(0xFF) : stored).castShape(FLOATS, 0);
            }
            wide.intoMemorySegment(floats, floatOffset + (long) done * Float.BYTES, ORDER);
        }
        return done;
    }
}
