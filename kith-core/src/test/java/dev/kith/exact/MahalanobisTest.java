package dev.kith.exact;

import static dev.kith.IgnoredColumn.Reason.CONSTANT;
import static dev.kith.IgnoredColumn.Reason.DEPENDENT;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.kith.IgnoredColumn;
import dev.kith.Index;
import dev.kith.Method;
import dev.kith.Metric;
import dev.kith.Precision;
import dev.kith.Query;
import dev.kith.Vectors;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

@Tag("kernels")
class MahalanobisTest {
    private static final double[][] POINTS = {
        {1, 20, 0.3}, {2, 41, 0.1}, {4, 77, 0.4}, {3, 65, 0.9}, {7, 139, 0.2}, {5, 98, 0.6}
    };

    /** From SciPy: {@code cdist(POINTS[:1], POINTS, "mahalanobis", VI=inv(cov(POINTS.T)))}. */
    private static final double[] FROM_FIRST = {
        0.000000000000, 1.390938489883, 1.668434403105, 2.673173002129, 3.039424148654, 2.191475903076
    };

    @Test
    void distancesAreScipysInAnyUnits() {
        for (double unit : List.of(1.0, 1e200, 1e-200)) {
            Vectors rows = Vectors.generate(
                    POINTS.length,
                    3,
                    Precision.DOUBLE,
                    (row, point) ->
                            Arrays.setAll(point, column -> (POINTS[row][column] + 1000) * (column == 1 ? unit : 1)));
            Metric metric = Metric.MAHALANOBIS.fit(rows);
            assertThat(metric.distances(rows.row(0), rows)).containsExactly(FROM_FIRST, within(1e-9));
            assertThat(metric.ignoredColumns()).isEmpty();
        }
    }

    @Test
    void constantAndDependentColumnsAreNamedAndChangeNothing() {
        Vectors rows = Vectors.generate(POINTS.length, 5, Precision.DOUBLE, (row, point) -> {
            double[] p = POINTS[row];
            System.arraycopy(new double[] {p[0], 0.1, p[1], 0.3 * p[0] - 0.7 * p[1] + 5, p[2]}, 0, point, 0, 5);
        });
        Metric metric = Metric.MAHALANOBIS.fit(rows);
        assertThat(metric.ignoredColumns())
                .containsExactly(new IgnoredColumn(1, CONSTANT), new IgnoredColumn(3, DEPENDENT));
        assertThat(metric.distances(rows.row(0), rows)).containsExactly(FROM_FIRST, within(1e-9));
    }

    /** Any n points that span n - 1 dimensions whiten to a regular simplex, whose edges have the square 2 (n - 1). */
    @Test
    void fewerRowsThanColumnsMakeASimplex() {
        for (int size : List.of(1, 2, 9)) {
            Vectors rows = Cloud.NORMAL.make(size, 30, Precision.FLOAT, 1);
            double[] expected = new double[size];
            Arrays.fill(expected, 1, size, Math.sqrt(2 * (size - 1)));
            assertThat(Metric.MAHALANOBIS.fit(rows).distances(rows.row(0), rows))
                    .containsExactly(expected, within(1e-6));
        }
    }

    /** The squared distances from the mean sum to (n - 1) times the dimension, which holds for no other scaling. */
    @Test
    void manyRowsAreWhitened() {
        Vectors rows = Cloud.STEEP.make(9001, 40, Precision.FLOAT, 1);
        double[] mean = new double[40];
        for (int row = 0; row < rows.size(); row++) {
            for (int column = 0; column < mean.length; column++) {
                mean[column] += rows.get(row, column) / rows.size();
            }
        }
        double squares = Arrays.stream(Metric.MAHALANOBIS.fit(rows).distances(mean, rows))
                .map(d -> d * d)
                .sum();
        assertThat(squares).isCloseTo(9000 * 40, within(1e-3));
    }

    @ParameterizedTest
    @EnumSource(Cloud.class)
    void everyExactMethodGivesTheSortedRows(Cloud cloud) {
        for (int dimensions : List.of(3, 18)) {
            Vectors rows = cloud.make(400, dimensions, dimensions == 3 ? Precision.DOUBLE : Precision.FLOAT, 1);
            Vectors queries = cloud.make(3, dimensions, Precision.DOUBLE, 2);
            ContractTest.check(Metric.MAHALANOBIS.fit(rows), rows, queries, ContractTest.METHODS);
        }
    }

    @Test
    void aScanOfFewerAxesThanColumnsAnswersLargeBatchesAndIsSaved(@TempDir Path folder) throws IOException {
        Vectors all = Cloud.GRID.make(1500, 9, Precision.FLOAT, 1);
        Vectors rows = all.slice(0, 1000);
        Metric metric = Metric.MAHALANOBIS.fit(rows);
        assertThat(metric.ignoredColumns()).hasSize(5);
        ContractTest.check(metric, rows, all.slice(1000, 1500), List.of(Method.scan()));
        Index index = Index.builder().metric(metric).method(Method.scan()).build(rows);
        Reopened.check(index, all, folder);
        assertThat(index.vector(7)).isEqualTo(rows.row(7));
    }

    @Test
    void fewRowsAreScored() {
        Vectors rows = Cloud.STEEP.make(5000, 20, Precision.FLOAT, 1);
        Index index = Index.builder().metric(Metric.MAHALANOBIS.fit(rows)).build(rows);
        assertThat(index.cost(rows.slice(0, 20), Query.nearest(10)).trueDistances())
                .isLessThan(100);
    }
}
