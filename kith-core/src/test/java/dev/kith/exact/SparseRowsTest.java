package dev.kith.exact;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.kith.Index;
import dev.kith.Method;
import dev.kith.Metric;
import dev.kith.Precision;
import dev.kith.Query;
import dev.kith.SearchCost;
import dev.kith.SparseBuilder;
import dev.kith.Vectors;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.DoubleUnaryOperator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class SparseRowsTest {
    private static final List<Method> AUTO = List.of(Method.auto());

    @ParameterizedTest
    @EnumSource(Cloud.class)
    void everyMetricGivesTheDistancesOfDenseRows(Cloud cloud) {
        SplittableRandom random = new SplittableRandom(1);
        for (int dimensions : List.of(3, 43)) {
            Vectors full = cloud.make(40, dimensions, Precision.DOUBLE, 1);
            Vectors dense = Vectors.generate(
                    40,
                    dimensions,
                    Precision.DOUBLE,
                    (row, point) -> Arrays.setAll(point, column -> random.nextInt(3) == 0 ? full.get(row, column) : 0));
            for (Oracle oracle : Oracle.ALL) {
                Metric metric = oracle.metric();
                for (int query = 0; query < 5 && !metric.equals(Metric.HAVERSINE); query++) {
                    assertThat(metric.distances(dense.row(query), dense.toSparse()))
                            .isEqualTo(metric.distances(dense.row(query), dense));
                }
            }
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"cosine", "dot", "euclidean", "jaccard"})
    void searchesGiveTheSortedRows(String name) {
        Metric metric = Metric.parse(name);
        int size = name.equals("jaccard") ? 100 : 3500;
        List<DoubleUnaryOperator> scalings = List.of(
                _ -> 1,
                chance -> chance < 0.3 ? -2 * chance : 1,
                chance -> chance < 0.001 ? 1e6 : 1,
                chance -> Math.pow(1e300, 2 * chance - 1));
        for (DoubleUnaryOperator scaling : scalings) {
            ContractTest.check(metric, documents(size, 900, scaling, 1), documents(6, 1000, scaling, 2), AUTO);
        }
        Vectors grid = Cloud.GRID.make(300, 5, Precision.FLOAT, 1).toSparse();
        ContractTest.check(
                metric, grid, Vectors.of(new double[][] {{0, 0, 0, 0, 0}, {0, 0, 0, 0, 1}, {1, -1, 0, 0, 0}}), AUTO);
    }

    /** Three rows in four share a word with a query. */
    @ParameterizedTest
    @ValueSource(strings = {"cosine", "dot", "euclidean"})
    void onlyTheFinalistsAreScored(String name) {
        Index index = Index.builder().metric(Metric.parse(name)).build(documents(20_000, 1000, _ -> 1, 1));
        SearchCost cost = index.cost(documents(30, 1000, _ -> 1, 2), Query.nearest(10));
        assertThat(cost.trueDistances()).isLessThan(50);

        Vectors rareWord = Vectors.sparseBuilder(Precision.DOUBLE)
                .add(new int[] {900}, new double[] {1})
                .build(1000);
        assertThat(index.cost(rareWord, Query.nearest(10)).rowsVisited()).isLessThan(200);
    }

    @Test
    void aFileGrowsWithTheNonZerosAlone(@TempDir Path folder) throws IOException {
        SparseBuilder builder = Vectors.sparseBuilder(Precision.FLOAT);
        for (int row = 0; row < 10_000; row++) {
            builder.add(new int[] {row % 7, 1000 * row}, new double[] {1, row});
        }
        Vectors rows = builder.build(10_000_000).slice(50, 150);
        Index index = Index.builder().metric(Metric.COSINE).build(rows);
        assertThat(Reopened.check(index, rows.slice(0, 2), folder)).isLessThan(20_000);
    }

    @Test
    void columnsAreSortedAndSummedAndZerosDropped() {
        Vectors rows = Vectors.sparse(new int[] {0, 0, 5}, new int[] {4, 1, 4, 2, 2}, new float[] {1, 2, 3, 5, -5}, 6);
        assertThat(rows.nonZeros()).isEqualTo(2);
        assertThat(rows.nonZeroColumns(1)).containsExactly(1, 4);
        assertThat(rows.nonZeroValues(1)).containsExactly(2, 4);
        assertThat(rows.select(1, 0).toDense().row(0)).containsExactly(0, 2, 0, 0, 4, 0);
        assertThat(rows.get(1, 4)).isEqualTo(4);
        assertThat(rows.get(1, 3)).isZero();
    }

    @Test
    void badRowsAreRefusedWithTheirPlace() {
        int[] starts = {0, 1, 2};
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Vectors.sparse(starts, new int[] {0, 9}, new double[] {1, 1}, 9))
                .withMessage("row 1, column 9: columns run from 0 to 8");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Vectors.sparse(new int[] {0, 3, 2}, new int[] {0, 1}, new double[] {1, 1}, 9))
                .withMessage("row 0 runs from entry 0 to entry 3");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Index.of(Vectors.sparse(starts, new int[] {0, 7}, new double[] {1, Double.NaN}, 9)))
                .withMessage("row 1, column 7: NaN is not a finite number");
    }

    /** Rows of length 1, times a factor: words by Zipf's law, each weighed by its rarity. A few rows are empty. */
    static Vectors documents(int size, int words, DoubleUnaryOperator factorOfChance, long seed) {
        SplittableRandom random = new SplittableRandom(seed);
        SparseBuilder builder = Vectors.sparseBuilder(Precision.DOUBLE);
        for (int row = 0; row < size; row++) {
            int[] columns = random.doubles(row % 500 == 5 ? 0 : random.nextInt(4, 16))
                    .mapToInt(chance -> (int) Math.pow(words, chance) - 1)
                    .distinct()
                    .toArray();
            double[] weights = Arrays.stream(columns)
                    .mapToDouble(word -> Math.log(2 + word))
                    .toArray();
            double length = Math.sqrt(
                    Arrays.stream(weights).map(weight -> weight * weight).sum());
            double factor = factorOfChance.applyAsDouble(random.nextDouble()) / length;
            builder.add(
                    columns,
                    Arrays.stream(weights).map(weight -> weight * factor).toArray());
        }
        return builder.build(1000);
    }
}
