package dev.kith.learn.internal.vote;

import dev.kith.Neighbors;
import dev.kith.learn.Weighting;
import java.util.Arrays;
import java.util.function.IntToDoubleFunction;

/**
 * The result of a search, in tiers of equal distance. A neighbour is a point that may stand for many equal rows. The k
 * places are filled tier by tier, and the rows of a tier that does not fit share what is left in equal parts.
 * Not thread-safe: it reuses its arrays.
 */
public final class Neighborhood {
    /** Distances that differ only by rounding, such as 0.3 - 0.2 and 0.2 - 0.1, are tied. */
    private static final double ROUNDING = 1e-9;

    private static final long WIDENING = 4;

    private int size;
    private int[] points = new int[0];
    private double[] distances = new double[0];
    private double[] counts = new double[0];

    /** For each rank, the first rank of its tier. */
    private int[] tiers = new int[0];

    /** For each rank, the rows in all nearer tiers. */
    private double[] rowsBefore = new double[0];

    /** For the first rank of each tier, the rows in that tier. */
    private double[] rowsInTier = new double[0];

    public static boolean areTied(double nearer, double farther) {
        return farther <= nearer + ROUNDING * Math.abs(nearer);
    }

    /** The neighbours to ask for after {@code asked} ended inside a tier. */
    public static int widen(int asked) {
        return (int) Math.min(Integer.MAX_VALUE, WIDENING * (asked + WIDENING));
    }

    /** Takes a result, as {@link #add} takes each of its neighbours. */
    public Neighborhood load(Neighbors near, IntToDoubleFunction rowsOfRank, boolean sharesTies) {
        clear();
        reserve(near.size());
        for (int rank = 0; rank < near.size(); rank++) {
            add((int) near.id(rank), near.distance(rank), rowsOfRank.applyAsDouble(rank), sharesTies);
        }
        return this;
    }

    public void clear() {
        size = 0;
    }

    /**
     * Takes the next nearest point, unless it stands for no row.
     *
     * @param sharesTies whether equal distances make a tier; if not, each point is one
     */
    public void add(int point, double distance, double rows, boolean sharesTies) {
        if (!(rows > 0)) {
            return;
        }
        if (size == points.length) {
            reserve(2 * size + 1);
        }
        int tier = size == 0 ? 0 : tiers[size - 1];
        double before = size == 0 ? 0 : rowsBefore[tier];
        if (size == 0 || !sharesTies || !areTied(distances[tier], distance)) {
            before += size == 0 ? 0 : rowsInTier[tier];
            tier = size;
            rowsInTier[tier] = 0;
        }
        rowsInTier[tier] += rows;
        points[size] = point;
        distances[size] = distance;
        counts[size] = rows;
        tiers[size] = tier;
        rowsBefore[size++] = before;
    }

    public int size() {
        return size;
    }

    public int point(int rank) {
        return points[rank];
    }

    public double distance(int rank) {
        return distances[rank];
    }

    public int tier(int rank) {
        return tiers[rank];
    }

    /** Whether the rows at a rank get any of k places. */
    public boolean isAmong(int rank, int k) {
        return rank < size && rowsBefore[rank] < k;
    }

    /** The part of a place, from 0 to 1, that each row at a rank gets of k places. */
    public double share(int rank, int k) {
        double left = k - rowsBefore[rank];
        double rows = rowsInTier[tiers[rank]];
        return left >= rows ? 1 : left <= 0 ? 0 : left / rows;
    }

    /** The say of all the rows at a rank, with k places. */
    public double weight(int rank, int k, Weighting weighting) {
        return counts[rank] * share(rank, k) * weighting.weight(distances[rank], distances[0]);
    }

    /** Whether the last tier gets any of k places, so that a wider search could change the shares. */
    public boolean reachesLastTier(int k) {
        return size == 0 || isAmong(size - 1, k);
    }

    private void reserve(int capacity) {
        if (capacity > points.length) {
            points = Arrays.copyOf(points, capacity);
            distances = Arrays.copyOf(distances, capacity);
            counts = Arrays.copyOf(counts, capacity);
            tiers = Arrays.copyOf(tiers, capacity);
            rowsBefore = Arrays.copyOf(rowsBefore, capacity);
            rowsInTier = Arrays.copyOf(rowsInTier, capacity);
        }
    }
}
