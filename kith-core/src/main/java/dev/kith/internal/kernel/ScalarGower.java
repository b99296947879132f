package dev.kith.internal.kernel;

import java.lang.foreign.MemorySegment;
import java.util.Arrays;

/** The scalar twin of {@link VectorGower}. */
final class ScalarGower implements GowerKernel {
    @Override
    public void add(
            MemorySegment columns, long offset, float query, float cap, float weight, float limit, float[] sums) {
        for (int row = 0; row < sums.length; row++) {
            float stored = columns.get(Layouts.FLOAT, offset + (long) row * Float.BYTES);
            if (!Float.isNaN(stored)) {
                sums[row] += (Math.min(Math.abs(stored - query), cap) - limit) * weight;
            }
        }
    }

    @Override
    public void addGaps(MemorySegment columns, long offset, float query, float weight, float[] sums) {
        for (int row = 0; row < sums.length; row++) {
            sums[row] = Fma.of(
                    Math.abs(columns.get(Layouts.FLOAT, offset + (long) row * Float.BYTES) - query), weight, sums[row]);
        }
    }

    @Override
    public void markBelow(float[] sums, float threshold, long[] marks) {
        Arrays.fill(marks, 0);
        for (int row = 0; row < sums.length; row++) {
            marks[row / Long.SIZE] |= (sums[row] < threshold ? 1L : 0) << row;
        }
        Arrays.fill(sums, 0);
    }
}
