package dev.kith.learn.diagnose;

import dev.kith.Vectors;
import dev.kith.learn.Dataset;
import dev.kith.learn.Labels;
import dev.kith.learn.SampleData;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.Function;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Generated tables whose structure is known. */
public final class GeneratedTables {
    private GeneratedTables() {}

    public static double[][] of(int rows, long seed, Function<Random, double[]> point) {
        Random random = new Random(seed);
        return Stream.generate(() -> point.apply(random)).limit(rows).toArray(double[][]::new);
    }

    public static double[][] normal(int rows, int columns, long seed) {
        return SampleData.normal(new Random(seed), rows, columns);
    }

    /** The points with columns of standard normal noise after their own. */
    public static double[][] withNoise(double[][] points, int columns, long seed) {
        double[][] noise = normal(points.length, columns, seed);
        return IntStream.range(0, points.length)
                .mapToObj(row -> DoubleStream.concat(Arrays.stream(points[row]), Arrays.stream(noise[row]))
                        .toArray())
                .toArray(double[][]::new);
    }

    /** The points in more columns, turned by random reflections, which keep all distances. */
    public static double[][] rotated(double[][] points, int columns) {
        double[][] turned =
                Stream.of(points).map(point -> Arrays.copyOf(point, columns)).toArray(double[][]::new);
        for (double[] mirror : normal(columns, columns, 99)) {
            double length = dot(mirror, mirror);
            for (double[] point : turned) {
                double along = 2 * dot(point, mirror) / length;
                Arrays.setAll(point, column -> point[column] - along * mirror[column]);
            }
        }
        return turned;
    }

    public static <L> List<L> labels(double[][] points, Function<double[], L> rule) {
        return Stream.of(points).map(rule).toList();
    }

    public static Dataset classes(double[][] points, List<?> labels) {
        return Dataset.of(Vectors.of(points), Labels.of(labels));
    }

    public static double dot(double[] one, double[] other) {
        double sum = 0;
        for (int i = 0; i < one.length; i++) {
            sum += one[i] * other[i];
        }
        return sum;
    }

    public static double distance(double[] one, double[] other) {
        double sum = 0;
        for (int i = 0; i < one.length; i++) {
            sum += (one[i] - other[i]) * (one[i] - other[i]);
        }
        return Math.sqrt(sum);
    }
}
