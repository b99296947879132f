package dev.kith.spark.internal.plan;

import dev.kith.spark.internal.block.BlockExchange;
import java.io.Serializable;
import java.util.Arrays;

/**
 * Gives each region one or more partitions, over which its rows are spread by id.
 *
 * @param starts each region's first partition, and at last the number of partitions
 */
record RegionPartitions(int[] starts) implements Serializable {
    static RegionPartitions of(int[] counts) {
        int[] starts = new int[counts.length + 1];
        System.arraycopy(counts, 0, starts, 1, counts.length);
        Arrays.parallelPrefix(starts, Math::addExact);
        return new RegionPartitions(starts);
    }

    int size() {
        return starts[starts.length - 1];
    }

    int count(int region) {
        return starts[region + 1] - starts[region];
    }

    int partition(int region, long id) {
        return starts[region] + BlockExchange.bucket(id, count(region));
    }
}
