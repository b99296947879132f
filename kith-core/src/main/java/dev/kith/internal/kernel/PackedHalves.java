package dev.kith.internal.kernel;

/**
 * Two numbers of bfloat16 precision in an int. The first is the int read as a float, and the second is the int shifted
 * left by 16 bits, so neither needs a mask.
 */
public final class PackedHalves {
    private static final int HALF_UNIT = 0x8000;

    private PackedHalves() {}

    /** The nearest float whose lower half is zero. */
    public static float round(float value) {
        return Float.intBitsToFloat((Float.floatToRawIntBits(value) + HALF_UNIT) & ~0xFFFF);
    }

    /** Packs a value that has been {@link #round}ed as the second. The first is rounded with those bits in place. */
    public static int pack(float first, float second) {
        int low = Float.floatToRawIntBits(second) >>> Short.SIZE;
        int bits = Float.floatToRawIntBits(first);
        // The floor keeps a zero from becoming a subnormal float, which is slow to multiply.
        int magnitude = Math.max(Float.floatToRawIntBits(0x1p-100f), (bits & Integer.MAX_VALUE) + HALF_UNIT - low);
        return (bits & Integer.MIN_VALUE) | (magnitude & ~0xFFFF) | low;
    }
}
