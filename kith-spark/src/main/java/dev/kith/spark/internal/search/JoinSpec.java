package dev.kith.spark.internal.search;

import dev.kith.Metric;
import java.io.Serializable;

/**
 * What a join asks for each query.
 *
 * @param k the most neighbours, or {@link #ALL}
 * @param radius the greatest distance, which may be infinite
 * @param metricName the metric as {@link Metric#parse} reads it
 * @param recall the target, where 1 means exact
 * @param self whether a query's own id is left out
 */
public record JoinSpec(int k, double radius, String metricName, double recall, boolean self) implements Serializable {
    public static final int ALL = Integer.MAX_VALUE;

    public Metric metric() {
        return Metric.parse(metricName);
    }

    boolean isExact() {
        return recall == 1;
    }

    /** Whether answers are cut at k, so that those from different stored rows must be merged. */
    public boolean isRanked() {
        return k != ALL;
    }
}
