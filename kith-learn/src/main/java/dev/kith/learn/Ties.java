package dev.kith.learn;

import dev.kith.Neighbors;
import dev.kith.learn.internal.vote.NeighborWeights;
import dev.kith.learn.internal.vote.Neighborhood;
import java.util.Arrays;

/**
 * The rule that keeps a prediction independent of the order of the training rows: rows that tie at the k-th distance
 * share the places that are left, in equal parts. A {@link Model} applies it by itself. Use this class to give the same
 * rule to a {@link Vote} or a {@link Mean} of your own search.
 *
 * {@snippet :
 * int asked = k + 1;
 * Neighbors near = index.search(point, asked);
 * while (!Ties.isComplete(near, k, asked)) {
 *     asked = Ties.widen(asked);
 *     near = index.search(point, asked);
 * }
 * Mean mean = Mean.of(near, targetsByRank, Weighting.UNIFORM, Ties.shares(near, k));
 * }
 */
public final class Ties {
    private Ties() {}

    /**
     * Whether a result holds every row that ties with its k-th.
     *
     * @param asked the neighbours that the search asked for, which must be more than k
     */
    public static boolean isComplete(Neighbors near, int k, int asked) {
        return near.size() < asked || !Neighborhood.areTied(near.distance(k - 1), near.distance(near.size() - 1));
    }

    /** The neighbours to ask for next, after a result that was not complete. */
    public static int widen(int asked) {
        return Neighborhood.widen(asked);
    }

    /** The part of a place that each neighbour gets: 1 before the k-th distance, 0 after it, and a share at it. */
    public static double[] shares(Neighbors near, int k) {
        double[] counts = new double[near.size()];
        Arrays.fill(counts, 1);
        return shares(near, k, counts);
    }

    /**
     * The places that each neighbour gets, where it stands for several equal rows.
     *
     * @param counts by rank, the number of rows behind each neighbour
     * @throws IllegalArgumentException if there is not one count above 0 for each neighbour
     */
    public static double[] shares(Neighbors near, int k, double[] counts) {
        NeighborWeights.checkCount(near, counts.length, "counts");
        Neighborhood tiers = new Neighborhood().load(near, rank -> counts[rank], true);
        if (tiers.size() < near.size()) {
            throw new IllegalArgumentException("each neighbour must stand for at least one row");
        }
        double[] shares = new double[near.size()];
        Arrays.setAll(shares, rank -> counts[rank] * tiers.share(rank, k));
        return shares;
    }
}
