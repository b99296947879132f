package dev.kith.internal.kernel;

import java.lang.foreign.MemorySegment;

/** The scalar twin of {@link VectorLookup}. */
final class ScalarLookup implements LookupKernel {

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
    public int tableBytes() {
        return ENTRIES;
    }

    @Override
    public void round(float[] entries, float factor, int middle, byte[] tables) {
        for (int i = 0; i < entries.length; i++) {
            tables[i] = (byte) Float.floatToRawIntBits(entries[i] * factor + (RoundingKernel.ROUNDER + middle));
        }
    }

    @Override
    public void estimate(
            MemorySegment codes,
            long offset,
            int pairs,
            byte[] tables,
            float base,
            float weight,
            float step,
            float[] estimates,
            int at) {
        for (int row = 0; row < BLOCK; row++) {
            float constant = codes.get(Layouts.FLOAT, offset + (long) pairs * BLOCK + (long) row * Float.BYTES);
            int sum = sum(codes, offset + LookupKernel.byteOf(row), pairs, tables);
            estimates[at + row] = Math.max(0, constant * weight + base + sum * step);
        }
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
