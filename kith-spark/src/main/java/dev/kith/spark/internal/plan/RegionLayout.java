package dev.kith.spark.internal.plan;

import java.util.Arrays;
import java.util.stream.IntStream;

/**
 * The regions of a partitioned join, and how many queries each can expect.
 *
 * @param slices the partitions of each region's stored rows
 * @param homeQueries the queries that lie in each region
 * @param visitingQueries the queries that reach into each region from another
 */
record RegionLayout(RegionTree regions, RegionPartitions slices, double[] homeQueries, double[] visitingQueries) {
    /** The queries that come to each region for either reason. */
    double[] allQueries() {
        double[] all = new double[homeQueries.length];
        Arrays.setAll(all, region -> homeQueries[region] + visitingQueries[region]);
        return all;
    }

    /** How often a query is expected to meet a slice other than its first, in all. */
    double extraSearches() {
        double[] allQueries = allQueries();
        return IntStream.range(0, allQueries.length)
                .mapToDouble(region -> allQueries[region] * slices.count(region) - homeQueries[region])
                .sum();
    }
}
