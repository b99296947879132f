package dev.kith.learn.internal.numeric;

import dev.kith.internal.kernel.DenseKernel;

/** Arithmetic on whole arrays of equal length, in loops that run on vectors and give the same bits at any width. */
public final class FloatArrays {
    private FloatArrays() {}

    public static double dot(float[] one, float[] other) {
        return DenseKernel.INSTANCE.dot(one, 0, other, 0, one.length, new float[DenseKernel.STRIPES]);
    }

    public static void addTimes(float[] sums, float[] terms, float factor) {
        for (int i = 0; i < sums.length; i++) {
            sums[i] += factor * terms[i];
        }
    }

    public static void multiply(float[] one, float[] other, float[] products) {
        for (int i = 0; i < products.length; i++) {
            products[i] = one[i] * other[i];
        }
    }
}
