package dev.kith.internal.plan;

import dev.kith.internal.collect.Collector;
import dev.kith.internal.collect.SearchRequest;
import org.jspecify.annotations.Nullable;

/**
 * What one search of an approximate engine sets out to find: the k nearest rows that pass the filter, taken to lie
 * among the {@code depth} nearest of all.
 *
 * <p>The k nearest of the rows that pass at rate p lie among the k / p nearest, and are as hard to find as those. A
 * radius is searched for a few rows, and for more while it holds that many. So one curve of effort against k serves
 * filters and radii too.
 */
record SearchGoal(int k, double depth) {
    private static final int FIRST_IN_RADIUS = 20;

    /** How far the pass rate around a query may fall below the expected one, beyond chance, without a new search. */
    private static final double TOLERANCE = 1.1;

    /** A search that fell short has seen only part of what it should, so the next one aims this much deeper. */
    private static final int OVERSHOOT = 4;

    private static final double MAX_CAUTION = 1.3;

    static SearchGoal first(SearchRequest request, Selectivity filter) {
        int k = isBounded(request) ? Math.min(request.k(), FIRST_IN_RADIUS) : request.k();
        return new SearchGoal(k, k / filter.rate());
    }

    /** A factor on the effort, since a filter may pass fewer rows around a query than a search can tell. */
    double caution() {
        return Math.min(MAX_CAUTION, Math.sqrt(Math.sqrt(depth / k)));
    }

    /**
     * The goal of the next search, or null if this one went far enough.
     *
     * @param stopsByDistance whether the engine has made up for an uneven filter by itself
     */
    @Nullable
    SearchGoal next(SearchRequest request, Selectivity filter, Collector found, boolean stopsByDistance) {
        double rate = found.highestPassRate() * TOLERANCE < filter.rate() ? found.passRate() : filter.rate();
        if (found.size() == k && k < request.k()) {
            int more = (int) Math.min(request.k(), (long) OVERSHOOT * k);
            return new SearchGoal(more, Math.max(depth, k / rate) * more / k);
        }
        boolean isShort = found.size() < k && !isBounded(request);
        if (stopsByDistance) {
            // Such a search ends short only when it has seen all that it can reach.
            return isShort ? new SearchGoal(k, Double.POSITIVE_INFINITY) : null;
        }
        return isShort || k / rate > depth ? new SearchGoal(k, OVERSHOOT * Math.max(depth, k / rate)) : null;
    }

    SearchGoal deeper() {
        return new SearchGoal(k, OVERSHOOT * depth);
    }

    private static boolean isBounded(SearchRequest request) {
        return request.radius() < Double.POSITIVE_INFINITY;
    }
}
