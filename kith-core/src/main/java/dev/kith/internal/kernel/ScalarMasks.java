package dev.kith.internal.kernel;

/** The scalar twin of {@link VectorMasks}. */
final class ScalarMasks implements MaskKernel {
    @Override
    public long above(float[] values, int at, float limit) {
        long mask = 0;
        for (int i = 0; i < Long.SIZE; i++) {
            mask |= (values[at + i] > limit ? 1L : 0) << i;
        }
        return mask;
    }
}
