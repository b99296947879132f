package dev.kith.learn.internal.numeric;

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
        int[] waiting = new int[TERMS_PER_PASS];
        int count = 0;
        for (int term = 0; term < factors.length; term++) {
            waiting[count] = term;
            count += factors[term] == 0 ? 0 : 1;
            if (count == TERMS_PER_PASS) {
                addFour(sums, terms, factors, waiting);
                count = 0;
            }
        }
        while (count-- > 0) {
            addTimes(sums, terms[waiting[count]], factors[waiting[count]]);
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

    private static void addFour(float[] sums, float[][] terms, float[] factors, int[] listed) {
        float[] term0 = terms[listed[0]];
        float[] term1 = terms[listed[1]];
        float[] term2 = terms[listed[2]];
        float[] term3 = terms[listed[3]];
        float factor0 = factors[listed[0]];
        float factor1 = factors[listed[1]];
        float factor2 = factors[listed[2]];
        float factor3 = factors[listed[3]];
        for (int i = 0; i < sums.length; i++) {
            sums[i] += (factor0 * term0[i] + factor1 * term1[i]) + (factor2 * term2[i] + factor3 * term3[i]);
        }
    }
}
