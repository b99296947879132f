package dev.kith.plan;

import dev.kith.search.Collector;
import dev.kith.search.Request;

/**
 * How far down the unfiltered ranking an answer reaches. The k nearest of the rows that pass a filter at rate p lie
 * among the k / p nearest of all, and are as hard to find as those. So one curve of effort against k also serves
 * filters, and radii once their rows are counted.
 */
final class Depth {
    /** The rows that a radius is taken to hold until a search shows more. */
    private static final int FIRST_IN_RADIUS = 20;

    /** How far the pass rate around a query may fall below the expected one, by chance, without a new search. */
    private static final double TOLERANCE = 2;

    /** A search that fell short has seen only part of what it should, so the next one aims this much deeper. */
    private static final double OVERSHOOT = 3;

    private Depth() {}

    /** The number of rows that the first search aims at. */
    static int first(Request request) {
        return request.radius() == Double.POSITIVE_INFINITY ? request.k() : Math.min(request.k(), FIRST_IN_RADIUS);
    }

    /** The depth of the next search, or 0 if the last one, aimed at {@code depth}, went far enough. */
    static double next(Collector found, double depth, Filter filter) {
        Request request = found.request();
        double rate = found.passRate() * TOLERANCE < filter.rate() ? found.passRate() : filter.rate();
        if (request.radius() == Double.POSITIVE_INFINITY && found.size() < request.k()) {
            return OVERSHOOT * Math.max(depth, request.k() / rate);
        }
        double reached = found.size() / rate;
        return reached > depth ? OVERSHOOT * reached : 0;
    }
}
