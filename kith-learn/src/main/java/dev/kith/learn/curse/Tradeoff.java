package dev.kith.learn.curse;

import dev.kith.Index;
import dev.kith.Neighbors;
import dev.kith.Precision;
import dev.kith.Query;
import dev.kith.Vectors;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;

/**
 * The error of k-NN regression of sin(2 pi x) on points in the unit cube, where x is the first column and the targets
 * carry normal noise. The points stay and the noise is drawn again many times, so the variance tends to the noise's
 * variance over k. More neighbours lower it, but lie farther away, which raises the bias; in many dimensions even the
 * nearest is far.
 *
 * @param dimensions the cube's
 * @param k the neighbours that are averaged
 * @param squaredBias the squared gap between the true value and a prediction from targets without noise
 * @param variance the mean squared gap between that prediction and those from noisy targets
 */
public record Tradeoff(int dimensions, int k, double squaredBias, double variance) {
    /** The standard deviation of the noise in the targets. */
    public static final double SIGMA = 0.5;

    private static final int QUERIES = 200;
    private static final int REPEATS = 100;
    private static final int[] KS = {1, 2, 5, 10, 20, 50, 100, 200, 500};

    static List<Tradeoff> measure(int dimensions, int size, SplittableRandom random) {
        int[] ks = Arrays.stream(KS).filter(k -> k <= size).toArray();
        Vectors rows = uniform(size, dimensions, random);
        Vectors queries = uniform(QUERIES, dimensions, random);
        List<Neighbors> found = List.copyOf(Index.builder()
                .expectedQueries(QUERIES)
                .build(rows)
                .searchAll(queries, Query.nearest(ks[ks.length - 1])));
        double[] bias = squaredErrors(found, ks, truth(rows), truth(queries));
        double[] variance = new double[ks.length];
        double[] noise = new double[size];
        int[] used = found.stream()
                .flatMapToLong(near -> Arrays.stream(near.ids()))
                .mapToInt(id -> (int) id)
                .distinct()
                .toArray();
        for (int repeat = 0; repeat < REPEATS; repeat++) {
            for (int row : used) {
                noise[row] = random.nextGaussian(0, SIGMA);
            }
            // A mean is linear, so the noise in a prediction is the prediction from the noise.
            double[] errors = squaredErrors(found, ks, noise, new double[QUERIES]);
            Arrays.setAll(variance, i -> variance[i] + errors[i] / REPEATS);
        }
        return IntStream.range(0, ks.length)
                .mapToObj(i -> new Tradeoff(dimensions, ks[i], bias[i], variance[i]))
                .toList();
    }

    /** What {@link #variance} tends to: sigma squared over k. */
    public double noiseTerm() {
        return SIGMA * SIGMA / k;
    }

    /** The mean squared gap between a prediction and the true value. */
    public double error() {
        return squaredBias + variance;
    }

    private static double[] squaredErrors(List<Neighbors> found, int[] ks, double[] targets, double[] expected) {
        double[] errors = new double[ks.length];
        for (int query = 0; query < QUERIES; query++) {
            double sum = 0;
            for (int i = 0, rank = 0; i < ks.length; i++) {
                for (; rank < ks[i]; rank++) {
                    sum += targets[(int) found.get(query).id(rank)];
                }
                double gap = sum / ks[i] - expected[query];
                errors[i] += gap * gap / QUERIES;
            }
        }
        return errors;
    }

    private static double[] truth(Vectors points) {
        return IntStream.range(0, points.size())
                .mapToDouble(row -> Math.sin(2 * Math.PI * points.get(row, 0)))
                .toArray();
    }

    private static Vectors uniform(int size, int dimensions, SplittableRandom random) {
        return Vectors.generate(
                size, dimensions, Precision.FLOAT, (_, point) -> Arrays.setAll(point, _ -> random.nextDouble()));
    }
}
