package dev.kith.internal.kernel;

import java.nio.ByteOrder;
import jdk.incubator.vector.IntVector;
import jdk.incubator.vector.VectorShape;
import jdk.incubator.vector.VectorSpecies;

/** The vector types of this processor. Stored layouts assume at most 512 bits. */
final class Species {
    static final int BITS = Math.min(512, IntVector.SPECIES_PREFERRED.vectorBitSize());
    static final ByteOrder ORDER = ByteOrder.LITTLE_ENDIAN;

    private static final VectorShape SHAPE = VectorShape.forBitSize(BITS);
    static final VectorSpecies<Byte> BYTES = VectorSpecies.of(byte.class, SHAPE);
    static final VectorSpecies<Short> SHORTS = VectorSpecies.of(short.class, SHAPE);
    static final VectorSpecies<Integer> INTS = VectorSpecies.of(int.class, SHAPE);
    static final VectorSpecies<Long> LONGS = VectorSpecies.of(long.class, SHAPE);
    static final VectorSpecies<Float> FLOATS = VectorSpecies.of(float.class, SHAPE);
    static final VectorSpecies<Double> DOUBLES = VectorSpecies.of(double.class, SHAPE);

    private Species() {}

    /** As many stored coordinates as {@link #DOUBLES} has lanes. */
    static VectorSpecies<?> widening(RowEncoding encoding) {
        return encoding == RowEncoding.DOUBLE
                ? DOUBLES
                : VectorSpecies.of(float.class, VectorShape.forBitSize(BITS / 2));
    }
}
