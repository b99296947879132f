package dev.kith.internal.kernel;

/** The scalar twin of {@link VectorRounding}. */
final class ScalarRounding implements RoundingKernel {
    @Override
    public long round(float[] values, int at, float factor, int[] codes) {
        int squares = 0;
        int errors = 0;
        for (int i = 0; i < CodeKernel.STAGE_COORDINATES; i++) {
            float value = values[at + i] * factor;
            codes[i] = (int) Math.rint(value);
            int error = (int) Math.rint((value - (float) codes[i]) * PARTS);
            squares += codes[i] * codes[i];
            errors += error * error;
        }
        return (long) errors << Integer.SIZE | squares;
    }
}
