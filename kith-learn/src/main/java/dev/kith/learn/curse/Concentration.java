package dev.kith.learn.curse;

import dev.kith.Metric;
import dev.kith.Vectors;
import dev.kith.learn.diagnose.ContrastSummary;
import dev.kith.learn.internal.numeric.RandomDraws;
import java.util.SplittableRandom;

/**
 * The distances between standard normal points, beside the theory. Their square is 2 times a chi-squared variable, with
 * mean 2D and variance 8D, so the distances grow with D but their spread does not.
 *
 * @param dimensions D
 * @param contrast from each of 100 queries to all rows
 * @param squaredMean the mean of the squared distance between independent pairs, one pair for each row
 * @param squaredVariance its variance
 * @param spread the standard deviation of the distance between those pairs over its mean
 */
public record Concentration(
        int dimensions, ContrastSummary contrast, double squaredMean, double squaredVariance, double spread) {
    private static final int QUERIES = 100;

    static Concentration measure(int dimensions, int size, SplittableRandom random) {
        Vectors rows = RandomDraws.normal(size, dimensions, random);
        ContrastSummary contrast =
                ContrastSummary.measure(RandomDraws.normal(QUERIES, dimensions, random), rows, Metric.EUCLIDEAN);
        double distances = 0;
        double squares = 0;
        double fourths = 0;
        double[] point = new double[dimensions];
        for (int row = 0; row < size; row++) {
            double square = 0;
            for (double value : rows.row(row, point)) {
                double gap = value - random.nextGaussian();
                square += gap * gap;
            }
            distances += Math.sqrt(square);
            squares += square;
            fourths += square * square;
        }
        double mean = squares / size;
        return new Concentration(
                dimensions, contrast, mean, fourths / size - mean * mean, spread(distances / size, mean));
    }

    /** What {@link #squaredMean} tends to: 2D. */
    public double expectedSquaredMean() {
        return 2.0 * dimensions;
    }

    /** What {@link #squaredVariance} tends to: 8D. */
    public double expectedSquaredVariance() {
        return 8.0 * dimensions;
    }

    /** What {@link #spread} tends to, which is close to 1 / sqrt(2D). */
    public double expectedSpread() {
        // The means of chi variables with d and d + 1 degrees of freedom multiply to d.
        double mean = Math.sqrt(2 / Math.PI);
        for (int degrees = 1; degrees < dimensions; degrees++) {
            mean = degrees / mean;
        }
        return spread(mean, dimensions);
    }

    private static double spread(double mean, double meanSquare) {
        return Math.sqrt(meanSquare / (mean * mean) - 1);
    }
}
