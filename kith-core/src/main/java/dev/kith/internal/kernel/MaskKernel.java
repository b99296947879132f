package dev.kith.internal.kernel;

/** Turns floats into bits. */
public interface MaskKernel {
    MaskKernel INSTANCE = Simd.ENABLED ? new VectorMasks() : new ScalarMasks();

    /** A bit for each of 64 values from {@code at} on, set if the value is above the limit. */
    long above(float[] values, int at, float limit);
}
