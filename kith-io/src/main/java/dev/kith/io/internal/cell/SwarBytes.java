package dev.kith.io.internal.cell;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;

/** Looks at eight bytes of text at a time, as one long whose lowest byte comes first. */
public final class SwarBytes {
    /** The bytes that an array needs after its text, so that a word can be read from any place in it. */
    public static final int SLACK = 2 * Long.BYTES;

    private static final long ONES = 0x0101010101010101L;
    private static final long HIGH_BITS = ONES << 7;

    private static final VarHandle LONGS = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);

    private SwarBytes() {}

    private static long get(byte[] bytes, int at) {
        return (long) LONGS.get(bytes, at);
    }

    /** The place of the first line end, or of either other character. The text must have one. */
    public static int find(byte[] bytes, int from, byte one, byte other) {
        for (int at = from; ; at += Long.BYTES) {
            long word = get(bytes, at);
            long found = (zeros(word ^ ('\n' * ONES))
                            | zeros(word ^ ('\r' * ONES))
                            | zeros(word ^ (one * ONES))
                            | zeros(word ^ (other * ONES)))
                    & HIGH_BITS;
            if (found != 0) {
                return at + (Long.numberOfTrailingZeros(found) >>> 3);
            }
        }
    }

    /** How many of the next eight bytes come before the first such character. */
    static int before(byte[] bytes, int from, char character) {
        return Long.numberOfTrailingZeros(zeros(get(bytes, from) ^ ((character & 0xFF) * ONES)) & HIGH_BITS) >>> 3;
    }

    /** The value of one to eight digits, or a negative number if they are not all digits. */
    static long digits(byte[] bytes, int from, int count) {
        // The shift drops what follows, and puts zeros in front.
        long digits = (get(bytes, from) ^ ('0' * ONES)) << (Long.SIZE - Byte.SIZE * count);
        if ((((digits + (0x7F - 9) * ONES) | digits) & HIGH_BITS) != 0) {
            return -1;
        }
        // Each multiplication joins neighbours: digits into pairs, pairs into fours, and those into the whole.
        long pairs = ((digits * ((10 << 8) + 1)) >>> 8) & 0x00FF00FF00FF00FFL;
        long fours = ((pairs * ((100 << 16) + 1)) >>> 16) & 0x0000FFFF0000FFFFL;
        return (fours * ((10_000L << 32) + 1)) >>> 32;
    }

    /** Sets the high bit of the first zero byte, and of no byte before it. */
    private static long zeros(long word) {
        return (word - ONES) & ~word;
    }
}
