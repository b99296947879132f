package dev.kith.internal.store;

import dev.kith.internal.kernel.Layouts;
import dev.kith.internal.kernel.RowEncoding;
import java.lang.foreign.MemorySegment;

/**
 * A reusable buffer for the set of a point's non-zero columns, in the words that a row of {@link RowEncoding#BIT} is
 * read as. Not thread-safe.
 */
public final class PackedBits {
    /** Within a byte, the first column is the highest bit. */
    private static final int REVERSED_IN_BYTE = 7;

    private final int dimensions;
    private final long[] words;
    private double[] point = {};

    public PackedBits(int dimensions) {
        this.dimensions = dimensions;
        this.words = new long[Math.ceilDiv(dimensions, Long.SIZE)];
    }

    /** The number of a column's bit, counted through all the words. */
    public static int bitOf(int column) {
        return column ^ REVERSED_IN_BYTE;
    }

    /** Transposes 64 by 64 bits, by swapping the off-diagonal quarters of ever smaller squares. */
    public static void transpose(long[] square) {
        long mask = 0xFFFF_FFFFL;
        for (int side = Long.SIZE / 2; side > 0; side /= 2, mask ^= mask << side) {
            for (int i = 0; i < Long.SIZE; i = (i + side + 1) & ~side) {
                long differing = (square[i] >>> side ^ square[i + side]) & mask;
                square[i] ^= differing << side;
                square[i + side] ^= differing;
            }
        }
    }

    /** Packs a point, and says whether all its values were 0 or 1. */
    public boolean set(double[] values) {
        boolean isBinary = true;
        for (int word = 0; word < words.length; word++) {
            long bits = 0;
            for (int column = word * Long.SIZE; column < Math.min(dimensions, (word + 1) * Long.SIZE); column++) {
                long bit = values[column] != 0 ? 1 : 0;
                bits |= bit << bitOf(column);
                isBinary &= values[column] == bit;
            }
            words[word] = bits;
        }
        return isBinary;
    }

    /** Packs a row of any encoding. The padding of a row of bits may hold anything, and is left out. */
    public PackedBits set(Rows rows, int row) {
        if (rows.encoding() != RowEncoding.BIT) {
            point = point.length == 0 ? new double[dimensions] : point;
            set(rows.read(row, point));
            return this;
        }
        MemorySegment data = rows.data();
        long offset = row * rows.rowBytes();
        int whole = dimensions / Long.SIZE;
        for (int word = 0; word < whole; word++) {
            words[word] = data.get(Layouts.LONG, offset + (long) word * Long.BYTES);
        }
        if (whole < words.length) {
            long bits = 0;
            for (int column = whole * Long.SIZE; column < dimensions; column += Byte.SIZE) {
                long used = 0xFF00 >> Math.min(Byte.SIZE, dimensions - column) & 0xFF;
                bits |= (data.get(Layouts.BYTE, offset + column / Byte.SIZE) & used) << column;
            }
            words[whole] = bits;
        }
        return this;
    }

    /** The buffer itself. */
    public long[] words() {
        return words;
    }

    public int count() {
        return countShared(this);
    }

    /** The size of the intersection. */
    public int countShared(PackedBits other) {
        int count = 0;
        for (int word = 0; word < words.length; word++) {
            count += Long.bitCount(words[word] & other.words[word]);
        }
        return count;
    }
}
