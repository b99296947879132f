package dev.kith.internal.kernel;

/** Rounds one stage of a point to the whole numbers that {@link CodeKernel} multiplies. */
public interface RoundingKernel {
    RoundingKernel INSTANCE = Simd.ENABLED ? new VectorRounding() : new ScalarRounding();

    /** Adding this to a small float leaves the nearest whole number in the last bits. */
    float ROUNDER = 0x1.8p23f;

    /** Errors are counted in these parts of a unit, since a sum of floats across a vector has no fixed order. */
    int PARTS = 1024;

    /** Counting errors in parts, and multiplying in floats, loses under this many units of a stage's error. */
    double MISCOUNT = 0.004;

    /**
     * Rounds 32 values times {@code factor}.
     *
     * @return the squared length of the codes in the low half, and that of their errors in the high half
     */
    long round(float[] values, int at, float factor, int[] codes);
}
