package dev.kith.learn.compare;

import dev.kith.Metric;
import dev.kith.Vectors;
import java.util.Arrays;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The true neighbours that a file lists, as those of ann-benchmarks do.
 *
 * @param rows the rows that the lists refer to
 * @param queries the points that they were found for
 * @param lists for each query, the numbers of its nearest rows, nearest first
 */
public record KnownNeighbors(Vectors rows, Vectors queries, int[][] lists) {
    private static final int CHECKED_QUERIES = 20;

    /** The lists were ranked in floats, so rows that nearly tie may be swapped. */
    private static final double ROUNDING = 1e-4;

    /** The first of the usual metrics that the lists are in order under. */
    public Optional<Metric> metric() {
        return Stream.of(Metric.EUCLIDEAN, Metric.COSINE, Metric.DOT, Metric.HAMMING)
                .filter(metric -> serve(metric, 1))
                .findFirst();
    }

    /** The workload for the k nearest rows, unless the lists are too short or not in order under the metric. */
    public Optional<SearchWorkload> workload(Metric metric, int k) {
        int count = Math.min(k, rows.size());
        return serve(metric, count)
                ? Optional.of(new SearchWorkload(rows, queries, metric, count, kthDistances(metric, count), null))
                : Optional.empty();
    }

    private boolean serve(Metric metric, int k) {
        return Arrays.stream(lists).allMatch(list -> list.length >= Math.max(2, k) && isInRange(list))
                && IntStream.range(0, Math.min(CHECKED_QUERIES, lists.length))
                        .allMatch(query -> isAscending(distances(metric, query, lists[query].length)));
    }

    private double[] kthDistances(Metric metric, int k) {
        return IntStream.range(0, lists.length)
                .mapToDouble(query ->
                        Arrays.stream(distances(metric, query, k)).max().orElseThrow())
                .toArray();
    }

    private boolean isInRange(int[] list) {
        return Arrays.stream(list).allMatch(row -> row >= 0 && row < rows.size());
    }

    private double[] distances(Metric metric, int query, int count) {
        return metric.distances(queries.row(query), rows.select(Arrays.copyOf(lists[query], count)));
    }

    private static boolean isAscending(double[] distances) {
        double slack = ROUNDING * Math.abs(distances[distances.length - 1]);
        return IntStream.range(1, distances.length).allMatch(rank -> distances[rank - 1] <= distances[rank] + slack);
    }
}
