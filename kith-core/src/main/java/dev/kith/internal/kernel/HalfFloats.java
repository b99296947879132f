package dev.kith.internal.kernel;

/** The two 16-bit floating-point formats. A bfloat16 is the upper half of a float. */
final class HalfFloats {
    private static final short BFLOAT16_NAN = 0x7FC0;

    private HalfFloats() {}

    static short toFloat16(double value) {
        return Float.floatToFloat16(Float.intBitsToFloat(roundToOdd(value)));
    }

    static short toBfloat16(double value) {
        int bits = roundToOdd(value);
        int halfStep = Short.MAX_VALUE + (bits >>> Short.SIZE & 1);
        return Double.isNaN(value) ? BFLOAT16_NAN : (short) ((bits + halfStep) >>> Short.SIZE);
    }

    static float fromBfloat16(short bits) {
        return Float.intBitsToFloat(bits << Short.SIZE);
    }

    /** The bits of a float that is odd unless it is exact, so that rounding it again gives what one rounding would. */
    private static int roundToOdd(double value) {
        float near = (float) value;
        int bits = Float.floatToRawIntBits(near);
        return near == value ? bits : (Math.abs(near) > Math.abs(value) ? bits - 1 : bits) | 1;
    }
}
