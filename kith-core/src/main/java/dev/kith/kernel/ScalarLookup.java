package dev.kith.kernel;

import java.lang.foreign.MemorySegment;

/** The scalar twin of {@link VectorLookup}. */
final class ScalarLookup implements LookupKernel {
    private static final int HALF = BLOCK / 2;

    @Override
    public float fill(float[] point, float[] words, float[] base, int entries, float[] tables) {
        int width = words.length / base.length;
        float largest = 0;
        for (int subspace = 0; subspace < base.length / entries; subspace++) {
            for (int code = 0; code < entries; code++) {
                float entry = base[subspace * entries + code];
                for (int column = subspace * width; column < (subspace + 1) * width; column++) {
                    entry += words[column * entries + code] * point[column];
                }
                tables[subspace * entries + code] = entry;
                largest = Math.max(largest, Math.abs(entry));
            }
        }
        return largest;
    }

    @Override
    public void sum(MemorySegment codes, long offset, int pairs, byte[] tables, int[] sums) {
        for (int row = 0; row < HALF; row++) {
            int low = sum(codes, offset + LookupKernel.byteOf(row), pairs, tables);
            sums[row] = low | sum(codes, offset + LookupKernel.byteOf(HALF + row), pairs, tables) << Short.SIZE;
        }
    }

    @Override
    public long estimate(
            int[] sums,
            float step,
            MemorySegment constants,
            long offset,
            float weight,
            float limit,
            float[] estimates) {
        long mask = 0;
        for (int row = 0; row < BLOCK; row++) {
            int sum = row < HALF ? sums[row] & 0xFFFF : sums[row - HALF] >>> Short.SIZE;
            estimates[row] = step * sum + weight * constants.get(Layouts.FLOAT, offset + (long) row * Float.BYTES);
            mask |= estimates[row] <= limit ? 1L << row : 0;
        }
        return mask;
    }

    private static int sum(MemorySegment codes, long offset, int pairs, byte[] tables) {
        int sum = 0;
        for (int pair = 0; pair < pairs; pair++) {
            int both = codes.get(Layouts.BYTE, offset + (long) pair * BLOCK);
            sum += Byte.toUnsignedInt(tables[2 * pair * ENTRIES + (both & 15)]);
            sum += Byte.toUnsignedInt(tables[(2 * pair + 1) * ENTRIES + (both >> 4 & 15)]);
        }
        return sum;
    }
}
