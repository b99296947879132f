package dev.kith.learn.treat;

import dev.kith.internal.exec.Workers;
import dev.kith.learn.internal.numeric.FloatMatrix;
import dev.kith.learn.internal.relevance.TargetSimilarity;

/**
 * What {@link Nca} climbs. Each projected point picks another with a chance that falls exponentially with their squared
 * distance, and the objective is the mean expected likeness of their targets.
 */
final class NcaGradient {
    /** Chances below e to the minus this are taken as 0, which saves the time of exponentials and of tiny floats. */
    private static final float FARTHEST = 20;

    private static final int POINTS_PER_CHUNK = 64;

    private NcaGradient() {}

    /**
     * The gradient by the weights A for the points X. With P the objective's derivatives by the squared distances, it is
     * 2 A X' L X, where L is the Laplacian of P + P'. Multiplying from the left keeps every product thin.
     */
    static FloatMatrix of(FloatMatrix weights, FloatMatrix points, TargetSimilarity likeness, Workers workers) {
        int size = points.rows();
        FloatMatrix images = points.dots(weights, workers);
        FloatMatrix pulls = images.dots(images, Workers.ONE);
        float[] lengths = new float[size];
        for (int i = 0; i < size; i++) {
            lengths[i] = pulls.get(i, i);
        }
        workers.silent().run("learning a metric", size, POINTS_PER_CHUNK, () -> (from, to) -> {
            float[] alike = new float[size];
            for (int i = from; i < to; i++) {
                for (int j = 0; j < size; j++) {
                    alike[j] = (float) likeness.between(i, j);
                }
                toPulls(pulls.values(), i * pulls.stride(), i, lengths, alike);
            }
        });
        FloatMatrix forces = laplacian(pulls).times(images, Workers.ONE);
        return points.transpose().times(forces, workers).transpose();
    }

    /** Turns point i's dot products, from {@code start} on, into the derivatives of its expected likeness. */
    private static void toPulls(float[] values, int start, int i, float[] lengths, float[] alike) {
        float nearest = Float.POSITIVE_INFINITY;
        for (int j = 0; j < lengths.length; j++) {
            float square = j == i ? Float.POSITIVE_INFINITY : lengths[j] - 2 * values[start + j];
            values[start + j] = square;
            nearest = square < nearest ? square : nearest;
        }
        float total = 0;
        float expected = 0;
        for (int j = 0; j < lengths.length; j++) {
            float excess = values[start + j] - nearest;
            float chance = excess < FARTHEST ? (float) Math.exp(-excess) : 0;
            values[start + j] = chance;
            total += chance;
            expected += chance * alike[j];
        }
        // The nearest has the chance 1, so the total is below that only for a point that is alone.
        float share = 1 / Math.max(1, total);
        for (int j = 0; j < lengths.length; j++) {
            values[start + j] *= (expected * share - alike[j]) * share;
        }
    }

    /** Twice the Laplacian, over the point count. */
    private static FloatMatrix laplacian(FloatMatrix pulls) {
        int size = pulls.rows();
        FloatMatrix laplacian = pulls.transpose();
        for (int i = 0; i < size; i++) {
            float sum = 0;
            for (int j = 0; j < size; j++) {
                float pull = (laplacian.get(i, j) + pulls.get(i, j)) * 2 / size;
                laplacian.set(i, j, -pull);
                sum += pull;
            }
            laplacian.set(i, i, sum);
        }
        return laplacian;
    }
}
