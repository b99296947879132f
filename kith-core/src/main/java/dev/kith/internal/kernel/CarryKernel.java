package dev.kith.internal.kernel;

import java.lang.foreign.MemorySegment;

/**
 * Adds bit planes, eight at a time, with carry-save adders (Harley and Seal). A plane holds one bit of each of 512 rows,
 * so every instruction works on a whole vector of rows.
 */
interface CarryKernel {
    /** The planes that are added for each carry. */
    int GROUP = 8;

    static CarryKernel of(MemorySegment planes) {
        return Simd.ENABLED
                ? Specializer.copy(VectorCarries.class, CarryKernel.class, planes.isMapped())
                : new ScalarCarries();
    }

    /**
     * Adds the listed planes into a 3-bit counter for each row, and writes one plane of its overflows for each group.
     * So a row's bits in the carries sum to an eighth of {@code start} and its bits in the planes, rounded down.
     *
     * @param offsets the byte offsets of whole groups of planes, from {@code base}
     * @param start the first value of each counter, below 8
     * @param carries where the carries go, which may be where the planes are if those are listed in order
     */
    void add(MemorySegment planes, long base, int[] offsets, int start, MemorySegment carries);
}
