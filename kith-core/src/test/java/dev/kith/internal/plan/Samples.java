package dev.kith.internal.plan;

import dev.kith.Metric;
import dev.kith.Neighbors;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.function.IntToDoubleFunction;
import java.util.function.LongPredicate;
import java.util.stream.IntStream;

/** Seeded rows, and a naive oracle that shares no code with the methods. */
final class Samples {
    private Samples() {}

    /** Overlapping clusters. Every seed draws from the same ones. */
    static double[][] clustered(int size, int dimensions, long seed) {
        Random fixed = new Random(dimensions);
        double[][] centres = new double[12][dimensions];
        for (double[] centre : centres) {
            Arrays.setAll(centre, _ -> fixed.nextGaussian());
        }
        Random random = new Random(seed);
        double[][] rows = new double[size][dimensions];
        for (double[] row : rows) {
            double[] centre = centres[random.nextInt(centres.length)];
            Arrays.setAll(row, i -> centre[i] + random.nextGaussian());
        }
        return rows;
    }

    /** Rows near a subspace of 16 dimensions. Every seed draws from the same one. */
    static double[][] cloud(int size, int dimensions, long seed) {
        Random fixed = new Random(dimensions);
        double[][] axes = new double[16][dimensions];
        Arrays.stream(axes).forEach(axis -> Arrays.setAll(axis, _ -> fixed.nextGaussian()));
        SplittableRandom random = new SplittableRandom(seed);
        double[][] rows = new double[size][dimensions];
        for (double[] row : rows) {
            Arrays.setAll(row, _ -> 0.3 * random.nextGaussian());
            for (double[] axis : axes) {
                double weight = random.nextGaussian();
                for (int i = 0; i < dimensions; i++) {
                    row[i] += weight * axis[i];
                }
            }
        }
        return rows;
    }

    static double[][] scaled(double[][] points, IntToDoubleFunction factors) {
        double[][] scaled = new double[points.length][];
        for (int row = 0; row < points.length; row++) {
            double factor = factors.applyAsDouble(row);
            scaled[row] =
                    Arrays.stream(points[row]).map(value -> factor * value).toArray();
        }
        return scaled;
    }

    static double[][] line(int size) {
        return IntStream.range(0, size).mapToObj(x -> new double[] {x}).toArray(double[][]::new);
    }

    static long[] ids(Neighbors near) {
        return IntStream.range(0, near.size()).mapToLong(near::id).toArray();
    }

    static double distance(Metric metric, double[] a, double[] b) {
        double squares = 0;
        double gaps = 0;
        double dot = 0;
        double aa = 0;
        double bb = 0;
        for (int i = 0; i < a.length; i++) {
            squares += (a[i] - b[i]) * (a[i] - b[i]);
            gaps += Math.abs(a[i] - b[i]);
            dot += a[i] * b[i];
            aa += a[i] * a[i];
            bb += b[i] * b[i];
        }
        return switch (metric.toString()) {
            case "euclidean" -> Math.sqrt(squares);
            case "manhattan" -> gaps;
            case "dot" -> -dot;
            case "cosine" -> aa * bb == 0 ? 1 : 1 - dot / Math.sqrt(aa * bb);
            default -> throw new IllegalArgumentException(metric.toString());
        };
    }

    /** The ascending distances to the nearest allowed rows, given the distances to all. */
    static double[] nearest(double[] distances, int count, LongPredicate allowed) {
        double[] nearest = new double[count];
        Arrays.fill(nearest, Double.POSITIVE_INFINITY);
        for (int row = 0; row < distances.length; row++) {
            if (distances[row] < nearest[count - 1] && allowed.test(row)) {
                nearest[count - 1] = distances[row];
                Arrays.sort(nearest);
            }
        }
        return nearest;
    }

    static double[][] distances(Metric metric, double[][] rows, double[][] queries) {
        return Arrays.stream(queries)
                .map(query -> Arrays.stream(rows)
                        .mapToDouble(row -> distance(metric, query, row))
                        .toArray())
                .toArray(double[][]::new);
    }

    /** For each query, the ascending distances to the allowed rows. */
    static double[][] truth(Metric metric, double[][] rows, double[][] queries, LongPredicate allowed) {
        return Arrays.stream(queries)
                .map(query -> IntStream.range(0, rows.length)
                        .filter(allowed::test)
                        .mapToDouble(row -> distance(metric, query, rows[row]))
                        .sorted()
                        .toArray())
                .toArray(double[][]::new);
    }

    static double recall(List<Neighbors> found, double[][] truth, int k) {
        double hits = 0;
        double sought = 0;
        for (int query = 0; query < truth.length; query++) {
            int count = Math.min(k, truth[query].length);
            sought += count;
            for (int rank = 0; rank < found.get(query).size(); rank++) {
                hits += found.get(query).distance(rank)
                                <= truth[query][count - 1] + 1e-9 + 1e-14 * Math.abs(truth[query][count - 1])
                        ? 1
                        : 0;
            }
        }
        return hits / sought;
    }
}
