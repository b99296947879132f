package dev.kith.internal.kernel;

import java.lang.foreign.MemorySegment;

/** Squared distances between rows of unsigned bytes that lie anywhere in a table. */
public interface ByteKernel {
    ByteKernel INSTANCE = Simd.ENABLED ? new VectorBytes() : new ScalarBytes();

    /** A row's length is a multiple of this. */
    int LINE = 64;

    void squares(
            MemorySegment table, int length, int[] rows, int count, MemorySegment query, long offset, int[] squares);
}
