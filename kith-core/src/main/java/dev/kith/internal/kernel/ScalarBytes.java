package dev.kith.internal.kernel;

import java.lang.foreign.MemorySegment;

/** The scalar twin of {@link VectorBytes}. */
final class ScalarBytes implements ByteKernel {
    @Override
    public int squaredDistance(MemorySegment rows, long offset, byte flip, byte[] point) {

        int sum = 0;
        for (int at = 0; at < point.length; at++) {
            int gap = (rows.get(Layouts.BYTE, offset + at) ^ flip) - point[at];
            sum += gap * gap;
        }
        return sum;
    }
}
