package dev.kith.internal.kernel;

import java.lang.foreign.MemorySegment;

/** The scalar twin of {@link VectorBytes}. */
final class ScalarBytes implements ByteKernel {
    @Override
    public void squares(
            MemorySegment table, int length, int[] rows, int count, MemorySegment query, long offset, int[] squares) {
        for (int i = 0; i < count; i++) {
            int total = 0;
            for (int at = 0; at < length; at++) {
                int gap = Byte.toUnsignedInt(table.get(Layouts.BYTE, (long) rows[i] * length + at))
                        - Byte.toUnsignedInt(query.get(Layouts.BYTE, offset + at));
                total += gap * gap;
            }
            squares[i] = total;
        }
    }
}
