package dev.kith.kernel;

/**
 * Rounds the residual of a point from a centre to the codes of {@link CodeKernel}. A quarter is {@code steps}
 * coordinates. Whole vectors are read, so both arrays need {@link #STRIPES} spare floats at their end.
 *
 * <p>Sums of floats come back as 16 stripes, by step modulo 16, since a sum across a vector has no fixed order.
 */
public interface RoundingKernel {
    RoundingKernel INSTANCE = Simd.ENABLED ? new VectorRounding() : new ScalarRounding();

    int STRIPES = 16;

    /** Adding this to a small float leaves the nearest whole number in the last bits. */
    float ROUNDER = 0x1.8p23f;

    /**
     * Measures the residual, and returns the size of its largest coordinate.
     *
     * @param live 1 for each step, and then zeros up to a multiple of 16
     * @param squares gets the stripes of the squares in quarters A and C, and then those in B and D
     */
    float measure(float[] points, int point, float[] centres, int centre, int steps, float[] live, float[] squares);

    /**
     * Rounds the residual times {@code factor}, and returns the code's squared length.
     *
     * @param words gets the first int of each step, and from {@code live.length} on the second
     * @param errors gets the stripes of the squared rounding errors
     */
    int round(
            float[] points,
            int point,
            float[] centres,
            int centre,
            int steps,
            float[] live,
            float factor,
            int[] words,
            float[] errors);
}
