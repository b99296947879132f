package dev.kith.internal.lists;

import dev.kith.internal.collect.RankSelector;
import dev.kith.internal.kernel.DenseKernel;
import java.util.Arrays;

/**
 * Cuts a query's candidates down to those that can still matter. An <em>entry</em> is a row in its low half and the bits
 * of its key, which is not negative, in its high half. Not thread-safe.
 */
final class CandidateCutter {
    /** 2^32 over the golden ratio, which spreads consecutive rows over a hash table. */
    private static final int GOLDEN_RATIO = 0x9E3779B9;

    /** Covers the rounding of a root and its square. */
    private static final float ROUNDING = 1 + 0x1p-21f;

    private int[] table = new int[0];
    private float[] keys = new float[0];

    static long entry(float key, int row) {
        return (long) Math.max(0, Float.floatToRawIntBits(key)) << Integer.SIZE | row;
    }

    static float key(long entry) {
        return Float.intBitsToFloat((int) (entry >> Integer.SIZE));
    }

    static int row(long entry) {
        return (int) entry;
    }

    /** A squared distance whose root is larger by a margin. */
    static float widen(float square, float margin) {
        float root = (float) Math.sqrt(square) + margin;
        return root * root * ROUNDING;
    }

    /** A key that {@code rank} of the entries are within, or a few more. */
    float keyOfRank(long[] entries, int size, int rank) {
        int padded = Math.ceilDiv(size, DenseKernel.STRIPES) * DenseKernel.STRIPES;
        if (keys.length < padded) {
            keys = new float[2 * padded];
        }
        for (int i = 0; i < padded; i++) {
            keys[i] = i < size ? key(entries[i]) : Float.POSITIVE_INFINITY;
        }
        float within = RankSelector.ofRank(keys, padded, rank, rank + rank / 16);
        // That limit can lie anywhere in the gap above the last key.
        int last = 0;
        for (int i = 0; i < size; i++) {
            int bits = Float.floatToRawIntBits(keys[i]);
            last = Math.max(last, bits & ~((Float.floatToRawIntBits(within) - bits) >> 31));
        }
        return Float.intBitsToFloat(last);
    }

    /** Keeps the entries within a limit, and returns their number. */
    static int retain(long[] entries, int size, float limit) {
        long last = entry(limit, Integer.MAX_VALUE);
        int kept = 0;
        for (int i = 0; i < size; i++) {
            long entry = entries[i];
            entries[kept] = entry;
            kept += (int) (~(last - entry) >>> 63);
        }
        return kept;
    }

    /** Keeps each row once, under its least key, since it can be in two lists. Returns the new size. */
    int mergeRepeats(long[] entries, int size) {
        int shift = Integer.numberOfLeadingZeros(size) - 2;
        int slots = 1 << (Integer.SIZE - shift);
        if (table.length < slots) {
            table = new int[slots];
        }
        Arrays.fill(table, 0, slots, -1);
        int kept = 0;
        for (int i = 0; i < size; i++) {
            long entry = entries[i];
            int slot = (row(entry) * GOLDEN_RATIO) >>> shift;
            while (table[slot] >= 0 && row(entries[table[slot]]) != row(entry)) {
                slot = (slot + 1) & (slots - 1);
            }
            if (table[slot] < 0) {
                table[slot] = kept;
                entries[kept++] = entry;
            } else {
                entries[table[slot]] = Math.min(entries[table[slot]], entry);
            }
        }
        return kept;
    }
}
