package dev.kith.internal.linalg;

/**
 * Arithmetic on whole arrays of equal length, with the same bits on every machine. These are plain loops, which the JIT
 * vectorises: a small job is over before it would have compiled the Vector API.
 */
public final class FloatArrays {
    private static final int STRIPES = 4;
    private static final int TERMS_PER_PASS = 4;

    private FloatArrays() {}

    /** The JIT keeps the order of a sum, so this is the one loop here that is not vectorised. */
    public static double dot(float[] one, float[] other) {
        float sum0 = 0;
        float sum1 = 0;
        float sum2 = 0;
        float sum3 = 0;
        int whole = one.length & -STRIPES;
        for (int i = 0; i < whole; i += STRIPES) {
            sum0 += one[i] * other[i];
            sum1 += one[i + 1] * other[i + 1];
            sum2 += one[i + 2] * other[i + 2];
            sum3 += one[i + 3] * other[i + 3];
        }
        double sum = (double) sum0 + sum1 + sum2 + sum3;
        for (int i = whole; i != one.length; i++) {
            sum += one[i] * other[i];
        }
        return sum;
    }

    public static void addTimes(float[] sums, float[] terms, float factor) {
        for (int i = 0; i < sums.length; i++) {
            sums[i] += factor * terms[i];
        }
    }

    /** Adds each of some arrays times its factor. A factor of 0 costs nothing. */
    public static void addCombination(float[] sums, float[][] terms, float[] factors) {
        float[][] waiting = new float[TERMS_PER_PASS][];
        float[] theirs = new float[TERMS_PER_PASS];
        int count = 0;
        for (int term = 0; term < factors.length; term++) {
            waiting[count] = terms[term];
            theirs[count] = factors[term];
            count += factors[term] == 0 ? 0 : 1;
            if (count == TERMS_PER_PASS) {
                addFour(sums, sums.length, waiting, 0, theirs, 0);
                count = 0;
            }
        }
        while (count-- > 0) {
            addTimes(sums, waiting[count], theirs[count]);
        }
    }

    /** Adds four terms in a row, times four factors in a row, to the first {@code length} sums. */
    public static void addFour(
            float[] sums, int length, float[][] terms, int firstTerm, float[] factors, int firstFactor) {
        float[] term0 = terms[firstTerm];
        float[] term1 = terms[firstTerm + 1];
        float[] term2 = terms[firstTerm + 2];
        float[] term3 = terms[firstTerm + 3];
        float factor0 = factors[firstFactor];
        float factor1 = factors[firstFactor + 1];
        float factor2 = factors[firstFactor + 2];
        float factor3 = factors[firstFactor + 3];
        for (int i = 0; i < length; i++) {
            sums[i] += (factor0 * term0[i] + factor1 * term1[i]) + (factor2 * term2[i] + factor3 * term3[i]);
        }
    }

    public static void multiply(float[] one, float[] other, float[] products) {
        for (int i = 0; i < products.length; i++) {
            products[i] = one[i] * other[i];
        }
    }

    /** The values at the listed places. */
    public static float[] select(float[] values, int[] places) {
        float[] selected = new float[places.length];
        for (int i = 0; i < places.length; i++) {
            selected[i] = values[places[i]];
        }
        return selected;
    }

    /** The population standard deviation of values of about the size 1. */
    public static double deviation(float[] values) {
        double sum = 0;
        double squares = 0;
        for (float value : values) {
            double gap = value - values[0];
            sum += gap;
            squares += gap * gap;
        }
        return Math.sqrt(Math.max(0, squares - sum * sum / values.length) / values.length);
    }
}
