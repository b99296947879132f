package dev.kith.internal.kernel;

import java.lang.foreign.MemorySegment;

/** Turns narrow values into floats, whole vectors at a time. {@link Widener} does the rest, and all without vectors. */
interface WideningKernel {
    /** Widens up to {@code count} values, and returns how many. Both offsets are in bytes. */
    int widen(MemorySegment data, long offset, int count, MemorySegment floats, long floatOffset);
}
