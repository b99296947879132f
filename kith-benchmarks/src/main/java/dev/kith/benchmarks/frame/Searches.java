package dev.kith.benchmarks.frame;

import dev.kith.Index;
import dev.kith.Neighbors;
import dev.kith.Query;
import dev.kith.Vectors;
import java.util.List;

/**
 * The loops that are timed. Each reads every result, and returns the sum of the distances to the farthest neighbours,
 * which a peer must reproduce.
 */
public final class Searches {
    private Searches() {}

    public static double batch(Index index, Vectors points, Query query) {
        return farthest(index.searchAll(points, query));
    }

    public static double oneByOne(Index index, double[][] points, Query query) {
        double sum = 0;
        for (double[] point : points) {
            sum += farthest(index.search(point, query));
        }
        return sum;
    }

    public static double farthest(List<Neighbors> results) {
        double sum = 0;
        for (Neighbors near : results) {
            sum += farthest(near);
        }
        return sum;
    }

    private static double farthest(Neighbors near) {
        return near.isEmpty() ? 0 : near.distance(near.size() - 1);
    }
}
