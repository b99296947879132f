package dev.kith.learn.numeric;

import dev.kith.Vectors;
import java.util.Arrays;

/**
 * Each column's mean and population standard deviation.
 *
 * @param mean exactly the value of a constant column
 * @param deviation exactly 0 for a constant column
 */
public record Moments(double[] mean, double[] deviation) {
    public static Moments of(Vectors rows) {
        double[] first = rows.row(0);
        double[] mean = new double[first.length];
        double[] unit = new double[first.length];
        double[] point = new double[first.length];
        for (int row = 0; row < rows.size(); row++) {
            rows.row(row, point);
            for (int column = 0; column < point.length; column++) {
                mean[column] += point[column] - first[column];
                unit[column] += Math.abs(point[column] - first[column]);
            }
        }
        Arrays.setAll(mean, column -> first[column] + mean[column] / rows.size());
        // Squares are summed in a unit of the column's own size, so that they neither overflow nor underflow.
        Arrays.setAll(unit, column -> unit[column] > 0 ? unit[column] : 1);
        double[] deviation = new double[first.length];
        for (int row = 0; row < rows.size(); row++) {
            rows.row(row, point);
            for (int column = 0; column < point.length; column++) {
                double gap = (point[column] - mean[column]) / unit[column];
                deviation[column] += gap * gap;
            }
        }
        Arrays.setAll(deviation, column -> unit[column] * Math.sqrt(deviation[column] / rows.size()));
        return new Moments(mean, deviation);
    }

    /** What makes each column's deviation 1. It is 0 for a constant column. */
    public double[] standardizing() {
        return Arrays.stream(deviation)
                .map(spread -> spread > 0 ? 1 / spread : 0)
                .toArray();
    }

    /** One factor for all columns, which makes the largest deviation 1 and keeps the shape of the data. */
    public double[] shrinking() {
        double largest = Arrays.stream(deviation).max().orElseThrow();
        double[] factors = new double[deviation.length];
        Arrays.fill(factors, largest > 0 ? 1 / largest : 0);
        return factors;
    }

    /** The rows less the mean, with each column times its factor. */
    public Dense centre(Vectors rows, double[] factors) {
        Dense centred = new Dense(rows.size(), mean.length);
        double[] point = new double[mean.length];
        for (int row = 0; row < rows.size(); row++) {
            rows.row(row, point);
            for (int column = 0; column < point.length; column++) {
                centred.set(row, column, (point[column] - mean[column]) * factors[column]);
            }
        }
        return centred;
    }
}
