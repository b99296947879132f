package dev.kith.cli.compare;

import dev.kith.Metric;
import dev.kith.Vectors;
import java.util.Arrays;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The true neighbours that an ann-benchmarks file lists for each query, nearest first. */
record KnownNeighbors(Vectors rows, Vectors queries, int[][] lists) {
    private static final int CHECKED_QUERIES = 20;

    /** The lists were ranked in floats, so rows that nearly tie may be swapped. */
    private static final double ROUNDING = 1e-4;

    /** The first of the usual metrics that the lists are in order under. */
    Optional<Metric> metric() {
        return Stream.of(Metric.EUCLIDEAN, Metric.COSINE, Metric.DOT, Metric.HAMMING)
                .filter(metric -> serve(metric, 1))
                .findFirst();
    }

    /** Whether these can be the k nearest rows under a metric. */
    boolean serve(Metric metric, int k) {
        return Arrays.stream(lists).allMatch(list -> list.length >= Math.max(2, k) && isInRange(list))
                && IntStream.range(0, Math.min(CHECKED_QUERIES, lists.length))
                        .allMatch(query -> isAscending(distances(metric, query, lists[query].length)));
    }

    /** For each query, the distance to its k-th neighbour. */
    double[] reach(Metric metric, int k) {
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
