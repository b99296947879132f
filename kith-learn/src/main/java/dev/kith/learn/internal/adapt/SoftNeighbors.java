package dev.kith.learn.internal.adapt;

import dev.kith.internal.linalg.FloatArrays;
import java.util.Arrays;

/**
 * A pool of rows, each of which is predicted as the mean of the others, weighted by e to the minus their squared
 * distance. It gives the gradient of the squared error by the logarithms of the columns' squared weights.
 */
final class SoftNeighbors {
    /** A row this much farther than the nearest, in squared distance, has no say. */
    private static final float MAX_EXCESS = 20;

    /** The pool's columns and their squares, each an array of its own, so that loops over the pool run on vectors. */
    private final float[][] columns;

    private final float[][] squares;

    /** What is predicted, output by output, and then a constant 1. */
    private final float[][] responses;

    private final float[] shares;

    /** For each anchor of a batch, half the derivative of its loss by minus its squared distance to each row. */
    private final float[][] pulls;

    /** A pool of so many rows, for batches of so many. It is empty until {@link #fill}. */
    SoftNeighbors(int columns, int outputs, int size, int batch) {
        this.columns = new float[columns][];
        this.squares = new float[columns][size];
        this.responses = new float[outputs + 1][size];
        this.shares = new float[size];
        this.pulls = new float[batch][size];
        Arrays.fill(responses[outputs], 1);
    }

    /** Takes the listed rows of a table and of its responses, which are both given column by column. */
    void fill(float[][] table, float[][] outputs, int[] rows) {
        for (int column = 0; column < columns.length; column++) {
            columns[column] = FloatArrays.select(table[column], rows);
            FloatArrays.multiply(columns[column], columns[column], squares[column]);
        }
        for (int output = 0; output < outputs.length; output++) {
            responses[output] = FloatArrays.select(outputs[output], rows);
        }
    }

    /** The gradient of the mean loss of a batch of the pool's rows, where the squared distance is the sum of w (a - b)². */
    double[] gradient(int[] anchors, float[] weights) {
        float[] lengths = new float[shares.length];
        FloatArrays.addCombination(lengths, squares, weights);
        float[] totalPulls = new float[shares.length];
        float[] factors = new float[weights.length];
        for (int i = 0; i < anchors.length; i++) {
            measure(anchors[i], weights, lengths, factors);
            pull(anchors[i], pulls[i]);
            FloatArrays.addTimes(totalPulls, pulls[i], 1);
        }
        double[] gradient = new double[weights.length];
        for (int column = 0; column < weights.length; column++) {
            gradient[column] =
                    -2 * weights[column] * pulledSquares(columns[column], anchors, totalPulls) / anchors.length;
        }
        return gradient;
    }

    /** Up to a term of the anchor's own, its squared distances are w·b² - 2 (w a)·b. Most one-hot values are 0. */
    private void measure(int anchor, float[] weights, float[] lengths, float[] factors) {
        for (int column = 0; column < weights.length; column++) {
            factors[column] = -2 * weights[column] * columns[column][anchor];
        }
        System.arraycopy(lengths, 0, shares, 0, shares.length);
        FloatArrays.addCombination(shares, columns, factors);
    }

    /** Turns an anchor's squared distances in {@link #shares} into its pulls. */
    private void pull(int anchor, float[] pulled) {
        int outputs = responses.length - 1;
        shares[anchor] = Float.MAX_VALUE;
        toKernel(shares, least(shares));
        double total = FloatArrays.dot(shares, responses[outputs]);
        float[] errors = new float[responses.length];
        for (int output = 0; output < outputs; output++) {
            double guess = FloatArrays.dot(shares, responses[output]) / total;
            errors[output] = (float) ((guess - responses[output][anchor]) / total);
            errors[outputs] -= (float) (errors[output] * guess);
        }
        Arrays.fill(pulled, 0);
        FloatArrays.addCombination(pulled, responses, errors);
        FloatArrays.multiply(pulled, shares, pulled);
    }

    /** The sum of pull (a - b)² in one column. An anchor's pulls sum to 0, so that of pull (b - 2 a) b is the same. */
    private double pulledSquares(float[] column, int[] anchors, float[] totalPulls) {
        float[] factors = FloatArrays.select(column, anchors);
        for (int i = 0; i < factors.length; i++) {
            factors[i] *= -2;
        }
        FloatArrays.multiply(totalPulls, column, shares);
        FloatArrays.addCombination(shares, pulls, factors);
        return FloatArrays.dot(shares, column);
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
