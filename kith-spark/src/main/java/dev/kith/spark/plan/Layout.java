package dev.kith.spark.plan;

import java.util.Arrays;
import java.util.stream.IntStream;

/**
 * The regions of a partitioned join, and how many queries each can expect.
 *
 * @param slices the partitions of each region's stored rows
 * @param residents the queries that lie in each region
 * @param visitors the queries that reach into each region from another
 */
record Layout(Regions regions, Spread slices, double[] residents, double[] visitors) {
    /** The queries that come to each region for either reason. */
    double[] arrivals() {
        double[] all = new double[residents.length];
        Arrays.setAll(all, region -> residents[region] + visitors[region]);
        return all;
    }

    /** How often a query is expected to meet a slice other than its first, in all. */
    double extraSearches() {
        double[] arrivals = arrivals();
        return IntStream.range(0, arrivals.length)
                .mapToDouble(region -> arrivals[region] * slices.count(region) - residents[region])
                .sum();
    }
}
