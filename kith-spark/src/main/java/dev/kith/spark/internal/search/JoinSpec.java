package dev.kith.spark.internal.search;

import dev.kith.Metric;
import dev.kith.spark.internal.block.JoinSide;
import java.io.Serializable;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * What a join asks for each query.
 *
 * @param k the most neighbours, or {@link #ALL}
 * @param radius the greatest distance, which may be infinite
 * @param metricName the metric as {@link Metric#parse} reads it
 * @param recall the target, where 1 means exact
 * @param self whether a query's own id is left out
 * @param regression whether labels are values, not classes
 * @param sample the queries to calibrate the recall on, or null for the stored rows
 */
public record JoinSpec(
        int k,
        double radius,
        String metricName,
        double recall,
        boolean self,
        boolean regression,
        @Nullable QuerySample sample)
        implements Serializable {
    public static final int ALL = Integer.MAX_VALUE;

    public JoinSpec(int k, double radius, String metricName, double recall, boolean self) {
        this(k, radius, metricName, recall, self, false, null);
    }

    /** The name by which executors know a metric. One that a name does not fully describe is refused. */
    public static String nameOf(Metric metric) {
        if (metric.isCustom()) {
            throw new IllegalArgumentException("the custom distance '" + metric + "' cannot be sent to executors");
        }
        if (metric.isGower() || metric.isMahalanobis()) {
            throw new IllegalArgumentException(
                    "each task would fit " + metric + " to other rows; scale the features, and use another metric");
        }
        return metric.toString();
    }

    /** The same, calibrated on these queries if it is approximate. The queries of a self-join are the stored rows. */
    public JoinSpec calibratedOn(Supplier<JoinSide> queries) {
        JoinSide side = isExact() || self ? null : queries.get();
        return side == null || side.size() == 0
                ? this
                : new JoinSpec(k, radius, metricName, recall, self, regression, new QuerySample(side));
    }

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
