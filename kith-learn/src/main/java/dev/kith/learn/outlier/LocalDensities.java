package dev.kith.learn.outlier;

import dev.kith.learn.internal.numeric.Quantiles;
import dev.kith.learn.internal.numeric.RandomDraws;
import java.util.Random;
import java.util.stream.IntStream;

/**
 * The local outlier factor. It is taken among distinct points, since copies at distance 0 would have an infinite
 * density and make every row beside them an outlier.
 */
final class LocalDensities {
    /** Points that the metric cannot tell apart, as under cosine, are taken to be this share of a usual distance apart. */
    private static final double MIN_REACH = 1e-6;

    private static final int SAMPLE = 10_000;

    private final NeighborGraph own;
    private final double minReach;

    /** Takes the neighbours of so many stored points among themselves. */
    LocalDensities(NeighborGraph own, int points) {
        double[] apart = IntStream.of(RandomDraws.subset(points, SAMPLE, new Random(0)))
                .mapToDouble(own::lastDistance)
                .filter(distance -> distance > 0)
                .toArray();
        this.own = own;
        this.minReach = apart.length == 0 ? 1 : MIN_REACH * Quantiles.roughMedian(apart);
    }

    /** One over a query's density. A neighbour is reached at its distance, or at its own k-th distance if that is more. */
    double meanReach(NeighborGraph graph, int query, double[] distances) {
        double mean = 0;
        for (int rank = 0; rank < own.k(); rank++) {
            mean += Math.max(distances[rank], own.lastDistance(graph.neighbor(query, rank))) / own.k();
        }
        return Math.max(minReach, mean);
    }

    /** A query's factor, given its mean reach and that of every stored point. */
    double factor(NeighborGraph graph, int query, double reach, double[] reaches) {
        double mean = 0;
        for (int rank = 0; rank < own.k(); rank++) {
            mean += reach / reaches[graph.neighbor(query, rank)] / own.k();
        }
        return Math.min(mean, Double.MAX_VALUE);
    }
}
