package dev.kith.internal.attribute;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Arrays;
import java.util.concurrent.ThreadLocalRandom;

/** Finds a segment's row by its key: a hash table with linear probing, which holds rows and no keys. */
public final class KeyIndex {
    /** Differs between processes, so that no list of keys collides everywhere. No result depends on it. */
    private static final long SEED = ThreadLocalRandom.current().nextLong();

    private static final long MULTIPLIER = 0x9E3779B97F4A7C15L;

    private final RowRecords records;

    /** A slot is 0, or a row plus 1 in the bits of {@link #rowMask} and part of its key's hash in the others. */
    private final int[] slots;

    private final int rowMask;

    /** A key, hashed once for all the segments that are asked. */
    public record Key(byte[] bytes, long hash) {
        public static Key of(String text) {
            return of(text.getBytes(UTF_8));
        }

        private static Key of(byte[] bytes) {
            long hash = SEED;
            for (byte next : bytes) {
                hash = (hash ^ (next & 0xFF)) * MULTIPLIER;
                hash ^= hash >>> 32;
            }
            return new Key(bytes, hash * MULTIPLIER);
        }
    }

    /** Indexes the rows that have keys, and refuses a key that two of them have. */
    KeyIndex(RowRecords records, int size) {
        this.records = records;
        int keyed = records instanceof RowRecords.None ? 0 : size;
        this.slots = new int[(int) Math.min(Integer.MAX_VALUE - 8, keyed * 3L / 2 + 1)];
        this.rowMask = -1 >>> Integer.numberOfLeadingZeros(size + 1);
        for (int row = 0; row < keyed; row++) {
            byte[] record = records.get(row);
            if (RecordReader.hasKey(record)) {
                Key key = Key.of(RecordReader.keyBytes(record));
                int slot = slotOf(key);
                if (slots[slot] != 0) {
                    throw new IllegalArgumentException("the key '" + RecordReader.key(record, 0) + "' is repeated");
                }
                slots[slot] = ((int) key.hash & ~rowMask) | (row + 1);
            }
        }
    }

    /** The row that has a key, or -1. */
    int find(Key key) {
        return (slots[slotOf(key)] & rowMask) - 1;
    }

    /** The slot that holds a key, or the free one where it belongs. */
    private int slotOf(Key key) {
        int slot = (int) Math.unsignedMultiplyHigh(key.hash, slots.length);
        while (slots[slot] != 0 && !holds(slots[slot], key)) {
            slot = slot + 1 == slots.length ? 0 : slot + 1;
        }
        return slot;
    }

    private boolean holds(int entry, Key key) {
        return ((entry ^ (int) key.hash) & ~rowMask) == 0
                && Arrays.equals(RecordReader.keyBytes(records.get((entry & rowMask) - 1)), key.bytes);
    }
}
