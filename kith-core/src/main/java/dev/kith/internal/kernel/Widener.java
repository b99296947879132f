package dev.kith.internal.kernel;

import static dev.kith.internal.kernel.ColumnKernel.POINTS;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;

/**
 * Widens narrow values into a small buffer of floats, so that each kernel is written for floats and doubles alone. A
 * float holds every narrow value, so results are those of the same rows in floats. Not thread-safe.
 */
public final class Widener {
    private static final int CACHE_LINE = 64;

    private final RowEncoding encoding;
    private final WideningKernel kernel;
    private final MemorySegment floats;

    /**
     * @param data memory of the kind that will be read, mapped or not
     * @param capacity the number of floats in the buffer
     */
    public Widener(RowEncoding encoding, MemorySegment data, int capacity) {
        this.encoding = encoding;
        this.kernel = Simd.ENABLED && encoding != RowEncoding.BIT
                ? Specializer.copy(VectorWidening.class, WideningKernel.class, encoding, data.isMapped())
                : (_, _, _, _, _) -> 0;
        this.floats = Arena.ofAuto().allocate((long) capacity * Float.BYTES, CACHE_LINE);
    }

    /** The buffer. */
    public MemorySegment floats() {
        return floats;
    }

    /** Widens {@code count} values from a byte offset into the buffer, from its float {@code start} on. */
    public MemorySegment widen(MemorySegment data, long offset, int count, int start) {
        for (int i = kernel.widen(data, offset, count, floats, (long) start * Float.BYTES); i < count; i++) {
            floats.setAtIndex(Layouts.FLOAT, start + i, (float) encoding.get(data, offset, i));
        }
        return floats;
    }

    /** Widens {@link ColumnKernel#POINTS} values of each column, which lie {@code stride} values apart. */
    MemorySegment widenColumns(MemorySegment data, long offset, int stride, int columns) {
        for (int column = 0; column < columns; column++) {
            widen(data, offset + (long) column * stride * encoding.bytes(), POINTS, column * POINTS);
        }
        return floats;
    }
}
