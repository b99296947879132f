package dev.kith.exact;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.within;

import dev.kith.Index;
import dev.kith.Method;
import dev.kith.Metric;
import dev.kith.MixedTable;
import dev.kith.Precision;
import dev.kith.Query;
import dev.kith.Vectors;
import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

@Tag("kernels")
class GowerTest {
    private static final boolean[] CATEGORICAL = {false, true, false, true, false, false};
    private static final double[] WEIGHTS = {1, 2.5, 0.01, 1, 0, 3};

    @Test
    void aMixedTableByHand() {
        MixedTable table = new MixedTable()
                .numbers(20, 60, Double.NaN, Double.NaN)
                .categories("basic", "pro", "basic", null)
                .booleans(true, null, false, null);
        Metric metric = table.metric(2, 1, 1).fit(table.vectors());
        assertThat(metric.distances(new double[] {30, MixedTable.code("pro"), 1}, table.vectors()))
                .containsExactly((2 * 0.25 + 1) / 4, 2 * 0.75 / 3, 1, 1);
        assertThat(metric.distances(new double[] {100, MixedTable.code("unseen"), Double.NaN}, table.vectors()))
                .containsExactly((2 * 2.0 + 1) / 3, 1, 1, 1);
        assertThat(IntStream.range(0, 3).filter(metric::isCategorical)).containsExactly(1, 2);
    }

    /** Saved indexes hold codes. This one is the last 52 bits of the MD5 of "a", 0cc175b9c0f1b6a831c399e269772661. */
    @Test
    void codesNeverChange() {
        assertThat(MixedTable.code("a")).isEqualTo((double) 0x399e269772661L);
    }

    @Test
    void distancesAreTheNaiveOnes() {
        Vectors rows = table(Cloud.NORMAL, 60, 1);
        Metric metric = Metric.gower(CATEGORICAL, WEIGHTS).fit(rows);
        Vectors queries = table(Cloud.NORMAL, 10, 2);
        for (int query = 0; query < queries.size(); query++) {
            double[] distances = metric.distances(queries.row(query), rows);
            for (int row = 0; row < rows.size(); row++) {
                assertThat(distances[row]).isCloseTo(naive(queries.row(query), rows, row), within(1e-14));
            }
        }
    }

    @ParameterizedTest
    @EnumSource(Cloud.class)
    void searchesGiveTheSortedRows(Cloud cloud) {
        Vectors rows = table(cloud, 1600, 1);
        // Fitting to a few rows leaves others far beyond the ranges.
        for (Vectors sample : List.of(rows, rows.slice(0, 4))) {
            Metric metric = Metric.gower(CATEGORICAL, WEIGHTS).fit(sample);
            ContractTest.check(metric, rows, table(cloud, 6, 2), List.of(Method.auto()));
        }
    }

    @Test
    void blocksOfOneCategoryGiveTheSortedRows() {
        Vectors numbers = Cloud.NORMAL.make(4000, 3, Precision.DOUBLE, 1);
        Vectors rows = Vectors.generate(4000, 3, Precision.DOUBLE, (row, point) -> {
            point[0] = row % 7 == 0 ? Double.NaN : row % 2;
            point[1] = row % 3;
            point[2] = row % 6 == 0 ? Double.NaN : numbers.get(row, 2);
        });
        Metric metric =
                Metric.gower(new boolean[] {true, true, false}, 1, 0.01, 1).fit(rows);
        ContractTest.check(metric, rows, rows.slice(0, 8), List.of(Method.auto()));
    }

    @Test
    void fewRowsAreScored() {
        Vectors rows = table(Cloud.NORMAL, 20_000, 1);
        Index index =
                Index.builder().metric(Metric.gower(CATEGORICAL).fit(rows)).build(rows);
        assertThat(index.cost(rows.slice(0, 20), Query.nearest(10)).trueDistances())
                .isLessThan(1500);
    }

    @Test
    void badInputIsRefused() {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Metric.gower(new boolean[2], 1, -1))
                .withMessageStartingWith("the weight of column 1");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Metric.gower(new boolean[2]).fit(Vectors.of(new double[3], 3)))
                .withMessage("row 0 has 3 columns, but this gower metric is for 2");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Metric.GOWER.fit(Vectors.of(new double[] {Double.NaN, Double.NEGATIVE_INFINITY}, 2)))
                .withMessage("row 0, column 1: -Infinity is not a finite number");
    }

    private static double naive(double[] query, Vectors rows, int row) {
        double total = 0;
        double weights = 0;
        for (int i = 0; i < query.length; i++) {
            int column = i;
            DoubleSummaryStatistics all = IntStream.range(0, rows.size())
                    .mapToDouble(other -> rows.get(other, column))
                    .filter(value -> !Double.isNaN(value))
                    .summaryStatistics();
            double gap = Math.abs(query[i] - rows.get(row, i));
            if (!Double.isNaN(gap)) {
                total += WEIGHTS[i] * (CATEGORICAL[i] ? Math.signum(gap) : gap / (all.getMax() - all.getMin()));
                weights += WEIGHTS[i];
            }
        }
        return weights == 0 ? 1 : total / weights;
    }

    static Vectors table(Cloud cloud, int size, long seed) {
        SplittableRandom random = new SplittableRandom(seed);
        Vectors numbers = cloud.make(size, CATEGORICAL.length, Precision.DOUBLE, seed);
        return Vectors.generate(
                size,
                CATEGORICAL.length,
                Precision.DOUBLE,
                (row, point) -> Arrays.setAll(point, column -> {
                    if (random.nextInt(row % 100 == 5 ? 1 : 6) == 0) {
                        return Double.NaN;
                    }
                    return CATEGORICAL[column]
                            ? MixedTable.code("kind " + random.nextInt(4))
                            : numbers.get(row, column);
                }));
    }
}
