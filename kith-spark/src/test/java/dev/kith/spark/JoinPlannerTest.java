package dev.kith.spark;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kith.Metric;
import dev.kith.spark.internal.block.JoinSide;
import dev.kith.spark.internal.plan.JoinBudget;
import dev.kith.spark.internal.plan.PreparedJoin;
import dev.kith.spark.internal.search.JoinSpec;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

public class JoinPlannerTest {
    /** A join of the five nearest, where a task holds {@code rowsPerBlock} rows. */
    public static PreparedJoin join(Points queries, Points stored, Metric metric, int rowsPerBlock) {
        JoinSide side = side(stored, metric);
        JoinSpec spec = new JoinSpec(5, Double.POSITIVE_INFINITY, metric.toString(), 1, false);
        return new PreparedJoin(
                side(queries, metric),
                side,
                spec,
                new JoinBudget((long) rowsPerBlock * side.shape().rowBytes(), 2, 2));
    }

    private static JoinSide side(Points points, Metric metric) {
        return JoinSide.read(
                JoinInput.grouped(points.frame(1), "id", "features", null).source("row", null), metric);
    }

    @ParameterizedTest
    @CsvSource({
        "2000, 400, 3, euclidean, BROADCAST_STORED",
        "20, 4000, 3, euclidean, BROADCAST_QUERIES",
        "2000, 4000, 3, euclidean, SPACE",
        "2000, 4000, 40, euclidean, BLOCKS",
        "2000, 4000, 3, dot, BLOCKS",
        "450, 4000, 40, euclidean, BROADCAST_QUERIES"
    })
    void thePlanFollowsTheSizesAndTheData(int queries, int stored, int dimensions, String metric, Plan plan) {
        PreparedJoin join = join(
                Points.uniform(queries, dimensions, 1),
                Points.uniform(stored, dimensions, 2),
                Metric.parse(metric),
                500);
        assertThat(new JoinPlanner(join).choose()).isEqualTo(plan);
    }
}
