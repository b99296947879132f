package dev.kith.exact;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kith.Index;
import dev.kith.Method;
import dev.kith.Metric;
import dev.kith.Precision;
import dev.kith.Query;
import dev.kith.SearchCost;
import dev.kith.Vectors;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntToDoubleFunction;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Huge rows and zero queries cost about what ordinary ones do under dot product and cosine. */
class AngularCostTest {
    @ParameterizedTest
    @CsvSource({"scan, 64, 1000", "scan, 64, 10000", "kd-tree, 3, 1000", "kd-tree, 3, 10000", "ball-tree, 3, 10000"})
    void aHugeRowCostsLittle(String method, int dimensions, int size) {
        Index.Builder builder = Index.builder().metric(Metric.DOT).method(Method.parse(method));
        Vectors queries = Cloud.NORMAL.make(20, dimensions, Precision.FLOAT, 2);
        double usual = work(builder.build(scaled(size, dimensions, _ -> 1)), queries);
        for (double factor : List.of(5.0, 1e6)) {
            Index index = builder.build(scaled(size, dimensions, row -> row == 7 ? factor : 1));
            assertThat(work(index, queries)).isLessThan(3 * usual);
        }
    }

    @Test
    void hugeRowsAreFound(@TempDir Path folder) throws IOException {
        // Row 3 passes the contract's filter, and row 7 does not.
        Vectors rows = scaled(1100, 6, row -> row == 3 || row == 7 ? 1e6 : 1);
        Vectors queries = Cloud.NORMAL.make(12, 6, Precision.FLOAT, 2);
        ContractTest.check(Metric.DOT, rows, queries, ContractTest.METHODS);
        for (String method : List.of("scan", "ivf", "hnsw")) {
            Index index = Index.builder()
                    .metric(Metric.DOT)
                    .method(Method.parse(method))
                    .build(rows);
            assertThat(index.searchAll(rows.select(3, 7), 1)).allMatch(near -> near.distance(0) < -1e11);
            Reopened.check(index, queries, folder);
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"cosine", "dot"})
    void zeroQueriesScoreNoRow(String name) {
        Metric metric = Metric.parse(name);
        Vectors rows = scaled(600, 3, row -> row % 3 == 1 ? 0 : 1);
        ContractTest.check(metric, rows, rows.slice(0, 8), ContractTest.METHODS);
        ContractTest.check(metric, rows, rows.select(1, 4), List.of(Method.scan()));
        Index index = Index.builder().metric(metric).build(rows);
        assertThat(work(index, rows.select(1, 4))).isZero();
    }

    /** A true distance takes as long as some twenty visits. */
    private static double work(Index index, Vectors queries) {
        SearchCost cost = index.cost(queries, Query.nearest(10));
        return cost.rowsVisited() + 20 * cost.trueDistances();
    }

    private static Vectors scaled(int size, int dimensions, IntToDoubleFunction factorOfRow) {
        Vectors normal = Cloud.NORMAL.make(size, dimensions, Precision.FLOAT, 1);
        return Vectors.generate(
                size,
                dimensions,
                Precision.FLOAT,
                (row, point) ->
                        Arrays.setAll(point, column -> normal.get(row, column) * factorOfRow.applyAsDouble(row)));
    }
}
