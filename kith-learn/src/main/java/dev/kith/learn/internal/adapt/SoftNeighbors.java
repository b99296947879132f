package dev.kith.learn.internal.adapt;

import dev.kith.internal.linalg.PackedMatrix;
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
    private final PackedMatrix packedRows;
    private final PackedMatrix packedColumns;
    private final PackedMatrix squaredRows;
    private final PackedMatrix squaredColumns;
    private final float[] ones;
    private final float[] shares;
    private final float[] pulls;

    /** {@code responses} holds what is predicted, output by output. */
    SoftNeighbors(FloatMatrix points, float[][] responses) {
        this.points = points;
        this.responses = responses;
        FloatMatrix squares = new FloatMatrix(points.rows(), points.columns());
        FloatArrays.multiply(points.values(), points.values(), squares.values());
        this.packedRows = points.packed();
        this.packedColumns = points.transpose().packed();
        this.squaredRows = squares.packed();
        this.squaredColumns = squares.transpose().packed();
        this.ones = new float[points.rows()];
        this.shares = new float[ones.length];
        this.pulls = new float[ones.length];
        Arrays.fill(ones, 1);
    }

    /** The gradient of the mean loss of some rows of the pool, where the squared distance is the sum of w (a - b)². */
    double[] gradient(int[] anchors, float[] weights) {
        int width = weights.length;
        int stride = packedRows.width();
        FloatMatrix batch = points.select(anchors);
        float[] scaled = new float[anchors.length * width];
        for (int i = 0; i < scaled.length; i += width) {
            for (int column = 0; column < width; column++) {
                scaled[i + column] = -2 * weights[column] * batch.values()[i + column];
            }
        }
        // Up to a term of the anchor's own, the squared distance is w·b² - 2 (w a)·b.
        float[] products = new float[anchors.length * stride];
        packedRows.multiply(scaled, width, anchors.length, products, stride);
        float[] lengths = new float[stride];
        squaredRows.multiply(weights, width, 1, lengths, stride);
        float[] totalPulls = new float[ones.length];
        for (int i = 0; i < anchors.length; i++) {
            System.arraycopy(products, i * stride, shares, 0, shares.length);
            FloatArrays.addTimes(shares, lengths, 1);
            pull(anchors[i]);
            FloatArrays.addTimes(totalPulls, pulls, 1);
            System.arraycopy(pulls, 0, products, i * stride, pulls.length);
        }
        // An anchor's pulls sum to 0, so the sum of pull (a - b)² has no term in a².
        int padded = packedColumns.width();
        float[] pulled = new float[anchors.length * padded];
        packedColumns.multiply(products, stride, anchors.length, pulled, padded);
        float[] pulledSquares = new float[padded];
        squaredColumns.multiply(totalPulls, totalPulls.length, 1, pulledSquares, padded);
        double[] gradient = new double[width];
        for (int column = 0; column < width; column++) {
            double sum = pulledSquares[column];
            for (int i = 0; i < anchors.length; i++) {
                sum -= 2.0 * batch.get(i, column) * pulled[i * padded + column];
            }
            gradient[column] = -2 * weights[column] * sum / anchors.length;
        }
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
