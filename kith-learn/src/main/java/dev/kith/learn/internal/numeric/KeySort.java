package dev.kith.learn.internal.numeric;

import java.util.Arrays;
import java.util.function.IntToDoubleFunction;
import java.util.function.IntToLongFunction;

/** A stable sort of row numbers by a key, without boxing: least significant digit first, a byte at a time. */
public final class KeySort {
    private static final int RADIX = 256;

    private KeySort() {}

    /** The rows in the ascending order of their keys. */
    public static int[] sorted(int[] rows, IntToLongFunction key) {
        long[] keys = new long[rows.length];
        Arrays.setAll(keys, i -> key.applyAsLong(rows[i]) ^ Long.MIN_VALUE);
        return sorted(rows.clone(), keys);
    }

    /** The same for keys that are numbers, of which none is NaN. */
    public static int[] byValue(int[] rows, IntToDoubleFunction value) {
        return sorted(rows, row -> {
            long bits = Double.doubleToLongBits(value.applyAsDouble(row) + 0.0);
            return bits < 0 ? bits ^ Long.MAX_VALUE : bits;
        });
    }

    private static int[] sorted(int[] rows, long[] keys) {
        int[] nextRows = new int[rows.length];
        long[] nextKeys = new long[keys.length];
        // Two passes a round bring the rows back into their own array.
        for (int shift = 0; shift < Long.SIZE; shift += 2 * Byte.SIZE) {
            pass(shift, rows, keys, nextRows, nextKeys);
            pass(shift + Byte.SIZE, nextRows, nextKeys, rows, keys);
        }
        return rows;
    }

    private static void pass(int shift, int[] rows, long[] keys, int[] nextRows, long[] nextKeys) {
        int[] starts = new int[RADIX + 1];
        for (long key : keys) {
            starts[((int) (key >>> shift) & (RADIX - 1)) + 1]++;
        }
        for (int digit = 0; digit < RADIX; digit++) {
            starts[digit + 1] += starts[digit];
        }
        for (int i = 0; i < keys.length; i++) {
            int place = starts[(int) (keys[i] >>> shift) & (RADIX - 1)]++;
            nextRows[place] = rows[i];
            nextKeys[place] = keys[i];
        }
    }
}
