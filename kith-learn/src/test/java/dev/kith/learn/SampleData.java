package dev.kith.learn;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.kith.Vectors;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;

/** Data for the tests. */
public final class SampleData {
    /** A file whose last column is the target. */
    public record Csv(double[][] rows, List<String> targets) {
        public Dataset classes() {
            return Dataset.of(Vectors.of(rows), Labels.of(targets));
        }

        Dataset numbers() {
            return Dataset.of(
                    Vectors.of(rows),
                    Values.of(targets.stream().mapToDouble(Double::parseDouble).toArray()));
        }
    }

    private SampleData() {}

    public static String text(String name) {
        try (InputStream in = SampleData.class.getResourceAsStream(name)) {
            return new String(in.readAllBytes(), UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public static Csv csv(String name) {
        List<List<String>> lines = text(name)
                .lines()
                .skip(1)
                .map(line -> List.of(line.split(",", -1)))
                .toList();
        double[][] rows = lines.stream()
                .map(cells -> cells.stream()
                        .limit(cells.size() - 1)
                        .mapToDouble(Double::parseDouble)
                        .toArray())
                .toArray(double[][]::new);
        return new Csv(rows, lines.stream().map(List::getLast).toList());
    }

    public static double[][] normal(Random random, int rows, int columns) {
        double[][] points = new double[rows][columns];
        Arrays.stream(points).forEach(point -> Arrays.setAll(point, _ -> random.nextGaussian()));
        return points;
    }

    /** The mean of the k nearest targets on a line, where rows at the k-th distance share the places left. */
    static double naiveMean(double[] xs, double[] ys, IntPredicate training, double query, int k) {
        int[] rows = IntStream.range(0, xs.length).filter(training).toArray();
        int places = Math.min(k, rows.length);
        double last = IntStream.of(rows)
                .mapToDouble(row -> Math.abs(xs[row] - query))
                .sorted()
                .toArray()[places - 1];
        double[] nearer = IntStream.of(rows)
                .filter(row -> Math.abs(xs[row] - query) < last)
                .mapToDouble(row -> ys[row])
                .toArray();
        double tied = IntStream.of(rows)
                .filter(row -> Math.abs(xs[row] - query) == last)
                .mapToDouble(row -> ys[row])
                .average()
                .orElseThrow();
        return (Arrays.stream(nearer).sum() + (places - nearer.length) * tied) / places;
    }

    static Vectors line(double... values) {
        return Vectors.of(values, 1);
    }

    static double[] at(double... point) {
        return point;
    }
}
