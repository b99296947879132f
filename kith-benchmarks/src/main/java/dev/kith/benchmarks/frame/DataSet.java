package dev.kith.benchmarks.frame;

import dev.kith.Metric;
import dev.kith.Neighbors;
import dev.kith.Precision;
import dev.kith.Vectors;
import dev.kith.io.Roles;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/**
 * One of the sets in {@code datasets/README.md}, copied into memory.
 *
 * @param truth the distances from each of the first queries to its 100 nearest rows
 */
public record DataSet(String name, Vectors base, Vectors queries, Vectors truth) {
    public static final List<String> LOW = List.of("cities-2", "colours-3", "uniform-3", "uniform-8");
    public static final List<String> HIGH = List.of("fashion-784", "minilm-384", "glove-100", "sift-128");

    /** The truth was computed in another order of operations, so a tie may differ in its last digits. */
    private static final double ROUNDING = 1e-9;

    /** Reads a set, after preparing it if this is its first use. */
    public static DataSet load(String name) {
        return new DataSet(name, read(name, "base"), read(name, "queries"), read(name, "truth"));
    }

    /** The {@code .npy} file of a part of a set, such as {@code base} or {@code queries-labels}. */
    public static Path file(String name, String part) {
        if (!Files.exists(Folders.DATA.resolve(name, "truth.npy"))) {
            System.err.println("  preparing " + name);
            Command.of(Folders.PROJECT.resolve("kith-benchmarks", "datasets", "prepare"), name)
                    .output();
        }
        return Folders.DATA.resolve(name, part + ".npy");
    }

    /** The rows as arrays, for one query per call. */
    public static double[][] points(Vectors rows) {
        return IntStream.range(0, rows.size()).mapToObj(rows::row).toArray(double[][]::new);
    }

    /** The rows, each scaled by a log-normal factor. */
    public static Vectors withUnevenLengths(Vectors rows) {
        SplittableRandom random = new SplittableRandom(1);
        return Vectors.generate(rows.size(), rows.dimensions(), Precision.FLOAT, (row, point) -> {
            double factor = Math.exp(random.nextGaussian());
            rows.row(row, point);
            Arrays.setAll(point, column -> factor * point[column]);
        });
    }

    /** The metric of the truth. */
    public Metric metric() {
        return name.endsWith("-dot") ? Metric.DOT : Metric.EUCLIDEAN;
    }

    /** The queries whose true neighbours are known. */
    public Vectors checkedQueries() {
        return queries.slice(0, truth.size());
    }

    /** The size of the raw rows. */
    public long bytes() {
        return base.segment().byteSize();
    }

    /** The recall of results that begin with those of {@link #checkedQueries}. */
    public double recall(List<Neighbors> found, int k) {
        return recall(query -> found.get(query).ids(), k);
    }

    /** The share of k ids a query that lie within its k-th true distance. Ties count, and a repeated id does not. */
    public double recall(IntFunction<long[]> idsOfQuery, int k) {
        long hits = IntStream.range(0, truth.size())
                .mapToLong(query -> Arrays.stream(idsOfQuery.apply(query))
                        .limit(k)
                        .distinct()
                        .filter(id -> distance(query, Math.toIntExact(id))
                                <= truth.get(query, k - 1) + ROUNDING * Math.abs(truth.get(query, k - 1)))
                        .count())
                .sum();
        return (double) hits / k / truth.size();
    }

    /** Shares no code with Kith's kernels, since it judges them. */
    private double distance(int query, int row) {
        double[] from = queries.row(query);
        double[] to = base.row(row);
        double sum = 0;
        boolean isDot = metric().equals(Metric.DOT);
        for (int column = 0; column < from.length; column++) {
            sum += isDot ? from[column] * to[column] : (from[column] - to[column]) * (from[column] - to[column]);
        }
        return isDot ? -sum : Math.sqrt(sum);
    }

    private static Vectors read(String name, String part) {
        Vectors mapped =
                dev.kith.io.Table.read(file(name, part)).features(Roles.SEARCH).vectors();
        return mapped.select(IntStream.range(0, mapped.size()).toArray());
    }
}
