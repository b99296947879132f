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
     * The squared distance between a point of signed bytes and the row at an offset.
     *
     * @param flip the bits to flip in each byte of the row to make it signed
     */
    int squaredDistance(MemorySegment rows, long offset, byte flip, byte[] point);
}
