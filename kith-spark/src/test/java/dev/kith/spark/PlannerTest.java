package dev.kith.spark;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kith.Metric;
import dev.kith.spark.block.Side;
import dev.kith.spark.plan.Budget;
import dev.kith.spark.plan.Join;
import dev.kith.spark.search.Ask;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

public class PlannerTest {
    /** A join of the five nearest, where a task holds {@code rowsPerBlock} rows. */
    public static Join join(Points queries, Points stored, Metric metric, int rowsPerBlock) {
        Side side = side(stored, metric);
        Ask ask = new Ask(5, Double.POSITIVE_INFINITY, metric.toString(), 1, false);
        return new Join(
                side(queries, metric),
                side,
                ask,
                new Budget((long) rowsPerBlock * side.shape().rowBytes(), 2, 2));
    }

    private static Side side(Points points, Metric metric) {
        return Side.read(Input.grouped(points.frame(1), "id", "features", null).source("row", null), metric);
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
        Join join = join(
                Points.uniform(queries, dimensions, 1),
                Points.uniform(stored, dimensions, 2),
                Metric.parse(metric),
                500);
        assertThat(new Planner(join).choose()).isEqualTo(plan);
    }
}
