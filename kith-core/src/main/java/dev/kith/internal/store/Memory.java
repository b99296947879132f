package dev.kith.internal.store;

import dev.kith.internal.kernel.Layouts;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;

/**
 * Allocates zeroed memory outside the heap, which the garbage collector frees. Kernels that never see a heap segment
 * run as fast on built data as on mapped data.
 */
public final class Memory {
    private static final int CACHE_LINE = 64;

    private Memory() {}

    public static MemorySegment allocate(long bytes) {
        return Arena.ofAuto().allocate(bytes, CACHE_LINE);
    }

    public static MemorySegment of(int[] values) {
        return Arena.ofAuto().allocateFrom(Layouts.INT, values);
    }

    public static MemorySegment of(long[] values) {
        return Arena.ofAuto().allocateFrom(Layouts.LONG, values);
    }

    public static MemorySegment of(float[] values) {
        return Arena.ofAuto().allocateFrom(Layouts.FLOAT, values);
    }

    public static MemorySegment of(double[] values) {
        return Arena.ofAuto().allocateFrom(Layouts.DOUBLE, values);
    }

    public static MemorySegment of(byte[] values) {
        return Arena.ofAuto().allocateFrom(Layouts.BYTE, values);
    }
}
