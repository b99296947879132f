package dev.kith.internal.kernel;

import java.lang.foreign.MemorySegment;

/**
 * Adds bit planes, eight at a time, with carry-save adders (Harley and Seal). A plane holds one bit of each of many
 * rows, so every instruction works on a whole vector of rows.
 */
interface CarryKernel {
    /** The planes that are added for each carry. */
    int GROUP = 8;

    /** The most bytes of a plane that are added at once. */
    long COUNTER_BYTES = PlaneCounter.BLOCK / Byte.SIZE;

    /** The kernel for some planes, of which it can invert any only if {@code inverts} is set. */
    static CarryKernel of(MemorySegment planes, boolean inverts) {
        return Simd.ENABLED
                ? Specializer.copy(VectorCarries.class, CarryKernel.class, planes.isMapped(), inverts)
                : new ScalarCarries();
    }

    /**
     * Adds some bytes of a group of planes into a 3-bit counter for each row, and writes the counters' overflows.
     *
     * @param offsets where each plane's first byte is, plus 1 if the plane is to be inverted
     * @param scratch starts with the three planes of the counters, {@link #COUNTER_BYTES} apart and the lowest bit first
     * @param at where in the scratch space the overflows go, which may be where the first plane is
     */
    void add(MemorySegment planes, long[] offsets, int bytes, MemorySegment scratch, long at);
}
