package dev.kith.internal.kernel;

import java.lang.foreign.MemorySegment;

/** The scalar twin of {@link VectorBytes}. */
final class ScalarBytes implements ByteKernel {
    @Override
    public void distances(MemorySegment data, int[] rows, int count, byte flip, byte[] point, double[] distances) {
        for (int i = 0; i < count; i++) {

            int sum = 0;
            for (int at = 0; at < point.length; at++) {
                int gap = (data.get(Layouts.BYTE, (long) rows[i] * point.length + at) ^ flip) - point[at];
                sum += gap * gap;
            }
            distances[i] = Math.sqrt(sum);
        }
    }
}
