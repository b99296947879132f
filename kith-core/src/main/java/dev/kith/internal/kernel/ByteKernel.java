package dev.kith.internal.kernel;

import java.lang.foreign.MemorySegment;

/** Exact arithmetic on rows of bytes. */
public interface ByteKernel {
    /** Up to this many columns, no sum passes 32 bits. */
    int MAX_COLUMNS = 1 << 15;

    static ByteKernel of(MemorySegment rows) {
        return Simd.ENABLED
                ? Specializer.copy(VectorBytes.class, ByteKernel.class, rows.isMapped())
                : new ScalarBytes();
    }

    /**
     * Writes the Euclidean distances between a point of signed bytes and the listed rows.
     *
     * @param flip the bits to flip in each byte of a row to make it signed
     */
    void distances(MemorySegment data, int[] rows, int count, byte flip, byte[] point, double[] distances);
}
