package dev.kith.learn.internal.adapt;

import dev.kith.learn.internal.numeric.FloatArrays;
import dev.kith.learn.internal.numeric.FloatMatrix;
import java.util.Arrays;

/**
 * A pool of rows, each of which is predicted as the mean of the others, weighted by e to the minus their squared
 * distance. It gives the gradient of the squared error by the logarithms of the columns' squared weights.
 */
final class SoftNeighbors {
    /** A row this much farther than the nearest, in squared distance, has no say. */
    private static final float MAX_EXCESS = 20;

    private final FloatMatrix points;
    private final float[][] responses;
    /** The pool's columns and their squares, each an array of its own, so that loops over the pool run on vectors. */
    private final float[][] columns;

    private final float[][] squares;
    private final float[] ones;
    private final float[] shares;
    private final float[] pulls;

    /** {@code responses} holds what is predicted, output by output. */
    SoftNeighbors(FloatMatrix points, float[][] responses) {
        this.points = points;
        this.responses = responses;
        this.columns = new float[points.columns()][];
        this.squares = new float[columns.length][points.rows()];
        float[] transposed = points.transpose().values();
        for (int column = 0; column < columns.length; column++) {
            columns[column] = Arrays.copyOfRange(transposed, column * points.rows(), (column + 1) * points.rows());
            FloatArrays.multiply(columns[column], columns[column], squares[column]);
        }
        this.ones = new float[points.rows()];
        this.shares = new float[ones.length];
        this.pulls = new float[ones.length];
        Arrays.fill(ones, 1);
    }

    /** The gradient of the mean loss of some rows of the pool, where the squared distance is the sum of w (a - b)². */
    double[] gradient(int[] anchors, float[] weights) {
        float[] lengths = new float[ones.length];
        for (int column = 0; column < weights.length; column++) {
            FloatArrays.addTimes(lengths, squares[column], weights[column]);
        }
        float[] totalPulls = new float[ones.length];
        double[] gradient = new double[weights.length];
        for (int anchor : anchors) {
            // Up to a term of the anchor's own, the squared distance is w·b² - 2 (w a)·b. Most one-hot values are 0.
            System.arraycopy(lengths, 0, shares, 0, shares.length);
            for (int column = 0; column < weights.length; column++) {
                float value = points.get(anchor, column);
                if (value != 0) {
                    FloatArrays.addTimes(shares, columns[column], -2 * weights[column] * value);
                }
            }
            pull(anchor);
            FloatArrays.addTimes(totalPulls, pulls, 1);
            // An anchor's pulls sum to 0, so the sum of pull (a - b)² has no term in a².
            for (int column = 0; column < weights.length; column++) {
                float value = points.get(anchor, column);
                if (value != 0) {
                    gradient[column] -= 2 * value * FloatArrays.dot(pulls, columns[column]);
                }
            }
        }
        Arrays.setAll(
                gradient,
                column -> -2
                        * weights[column]
                        * (gradient[column] + FloatArrays.dot(totalPulls, squares[column]))
                        / anchors.length);
        return gradient;
    }

    /** Turns an anchor's squared distances in {@link #shares} into half the loss's derivative by minus each. */
    private void pull(int anchor) {
        shares[anchor] = Float.MAX_VALUE;
        toKernel(shares, least(shares));
        double total = FloatArrays.dot(shares, ones);
        Arrays.fill(pulls, 0);
        double offset = 0;
        for (float[] response : responses) {
            double guess = FloatArrays.dot(shares, response) / total;
            double error = (guess - response[anchor]) / total;
            FloatArrays.addTimes(pulls, response, (float) error);
            offset += error * guess;
        }
        FloatArrays.addTimes(pulls, ones, (float) -offset);
        FloatArrays.multiply(pulls, shares, pulls);
    }

    private static float least(float[] values) {
        float least = Float.MAX_VALUE;
        for (float value : values) {
            least = value < least ? value : least;
        }
        return least;
    }

    /** Takes e^-x as (1 - x / 64)^64, which is close enough for a gradient and runs on vectors. */
    private static void toKernel(float[] distances, float nearest) {
        for (int i = 0; i < distances.length; i++) {
            float power = 1 - Math.min(distances[i] - nearest, MAX_EXCESS) * (1f / 64);
            power *= power;
            power *= power;
            power *= power;
            power *= power;
            power *= power;
            distances[i] = power * power;
        }
    }
}
