package dev.kith.exact;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.kith.BadValueException;
import dev.kith.Index;
import dev.kith.Method;
import dev.kith.Metric;
import dev.kith.Neighbor;
import dev.kith.Neighbors;
import dev.kith.Precision;
import dev.kith.Query;
import dev.kith.Vectors;
import dev.kith.internal.segment.EveryMethod;
import java.util.Arrays;
import java.util.List;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.FieldSource;

/** Inputs of the kinds that break other tools. Where they are tiny, the approximate methods must get them right too. */
@Tag("kernels")
class HardCasesTest {
    private static final String EXACT_METHODS = "dev.kith.exact.ContractTest#METHODS";
    private static final int LARGE_BATCH = 600;

    @EveryMethod
    void aSmallExampleInThePlane(Method method) {
        Vectors rows = Vectors.of(new double[] {2, 3, 5, 4, 9, 6, 4, 7, 8, 1, 7, 2, 6, 8, 1, 10, 3, 9, 10, 5}, 2);
        assertThat(search(build(method, rows), Query.nearest(1), 7, 6)).containsExactly(new Neighbor(2, 2));
    }

    @EveryMethod
    void aSmallExampleInSpace(Method method) {
        Vectors rows = Vectors.of(new double[] {1, 2, 3, 4, 5, 6, 7, 8, 9, 2, 3, 1, 5, 6, 4, 8, 9, 7}, 3);
        assertThat(search(build(method, rows), Query.nearest(2), 3, 4, 5))
                .containsExactly(new Neighbor(1, Math.sqrt(3)), new Neighbor(4, 3));
    }

    @ParameterizedTest
    @FieldSource(EXACT_METHODS)
    void repeatedValuesOverflowNoStack(Method method) {
        Index index = build(method, Vectors.generate(200_000, 1, Precision.DOUBLE, (row, x) -> x[0] = row % 3));
        assertThat(index.search(new double[] {0.75}, 3))
                .containsExactly(new Neighbor(1, 0.25), new Neighbor(4, 0.25), new Neighbor(7, 0.25));
        if (!index.method().equals(Method.scan())) {
            Vectors query = Vectors.of(new double[] {0.75}, 1);
            assertThat(index.cost(query, Query.nearest(3)).rowsVisited()).isLessThan(1000);
        }
    }

    @ParameterizedTest
    @FieldSource(EXACT_METHODS)
    void aSplitBetweenAdjacentDoubles(Method method) {
        double next = Math.nextUp(1.0);
        for (int copies : List.of(100, 1000)) {
            Vectors rows =
                    Vectors.generate(2 * copies, 1, Precision.DOUBLE, (row, x) -> x[0] = row < copies ? 1 : next);
            assertThat(build(method, rows).search(new double[] {next}, 1)).containsExactly(new Neighbor(copies, 0));
        }
    }

    @EveryMethod
    void numbersThatAreNotFiniteAreRefusedByPlace(Method method) {
        for (double bad : List.of(Double.NaN, Double.NEGATIVE_INFINITY)) {
            Vectors rows = Vectors.of(new double[] {0, 0, bad, 1, 0, 0.5}, 2);
            assertThatThrownBy(() -> build(method, rows))
                    .isInstanceOf(BadValueException.class)
                    .hasMessageStartingWith("row 1, column 0");
            Vectors floats = Vectors.of(new float[] {Float.MAX_VALUE, 0, 1, (float) bad}, 2);
            assertThatThrownBy(() -> build(method, floats)).hasMessageStartingWith("row 1, column 1");
            Index index = build(method, rows.slice(0, 1));
            assertThatThrownBy(() -> index.searchAll(rows, 1)).hasMessageStartingWith("query 1, column 0");
            assertThatThrownBy(() -> index.search(new double[] {0, bad}, 1))
                    .hasMessageStartingWith("the query, column 1");
        }
    }

    @EveryMethod
    void largeOffsetsDoNotCancel(Method method) {
        Neighbor[] expected = {new Neighbor(1, 1), new Neighbor(2, 2), new Neighbor(0, 3)};
        Vectors floats = Vectors.of(new float[] {100_003, 100_001, 100_002}, 1);
        assertThat(search(build(method, floats), Query.nearest(3), 100_000)).containsExactly(expected);
        Vectors doubles = Vectors.of(new double[] {1_700_000_003, 1_700_000_001, 1_700_000_002}, 1);
        assertThat(search(build(method, doubles), Query.nearest(3), 1_700_000_000))
                .containsExactly(expected);
    }

    @EveryMethod
    void rowsOnTheRadiusAreInside(Method method) {
        Index plane = build(method, Vectors.of(new double[] {3, 4, 0, 5, 5, 1}, 2));
        assertThat(search(plane, Query.within(5), 0, 0).ids()).containsExactly(0, 1);
        Index space = build(method, Vectors.of(new double[] {1, 1, 1}, 3));
        assertThat(search(space, Query.within(Math.sqrt(3)), 0, 0, 0).ids()).containsExactly(0);
        assertThat(search(space, Query.within(Math.nextDown(Math.sqrt(3))), 0, 0, 0))
                .isEmpty();
    }

    @EveryMethod
    void tiesGoToTheLowerIds(Method method) {
        Index index = build(method, Vectors.of(new double[] {1, 0, 0, 1, -1, 0, 0, -1}, 2));
        assertThat(search(index, Query.nearest(2), 0, 0).ids()).containsExactly(0, 1);
    }

    @EveryMethod
    void onlyMethodsThatAssumeNothingTakeADistanceThatIsNoMetric(Method method) {
        Metric squared = Metric.custom("squared", (a, b) -> (a[0] - b[0]) * (a[0] - b[0]));
        Vectors rows = Vectors.of(new double[] {0, 1, 2}, 1);
        Index.Builder builder = Index.builder().method(method).metric(squared);
        if (List.of("auto", "scan", "hnsw").contains(method.name())) {
            assertThat(search(builder.build(rows), Query.nearest(3), 2))
                    .containsExactly(new Neighbor(2, 0), new Neighbor(1, 1), new Neighbor(0, 4));
        } else {
            assertThatThrownBy(() -> builder.build(rows)).hasMessageEndingWith("these do: auto, scan, hnsw");
        }
    }

    @EveryMethod
    void fewerRowsThanAskedFor(Method method) {
        Vectors rows = Vectors.of(new double[] {1, 5}, 1);
        assertThat(search(build(method, rows), Query.nearest(4), 0).ids()).containsExactly(0, 1);
        assertThat(search(build(method, rows.slice(0, 0)), Query.nearest(4), 0)).isEmpty();
    }

    @EveryMethod
    void cosineAtExtremeScales(Method method) {
        Vectors rows = Vectors.of(new float[] {0, 0, 3e-30f, 4e-30f, 3e30f, 4e30f}, 2);
        Index index = Index.builder().method(method).metric(Metric.COSINE).build(rows);
        Neighbors near = search(index, Query.nearest(3), 1, 0);
        assertThat(Arrays.copyOf(near.ids(), 2)).containsExactlyInAnyOrder(1, 2);
        assertThat(near.distances()).containsExactly(new double[] {0.4, 0.4, 1}, within(1e-7));
    }

    @ParameterizedTest
    @FieldSource(EXACT_METHODS)
    void theDateLineAndThePoles(Method method) {
        Index.Builder builder = Index.builder().method(method).metric(Metric.HAVERSINE);
        Index index = builder.build(Vectors.of(new double[] {0, 179.9, 0, 170, 90, 15, 89, -165}, 2));
        Neighbors across = search(index, Query.nearest(2), 0, -179.9);
        assertThat(across.ids()).containsExactly(0, 1);
        assertThat(across.distance(0)).isCloseTo(22_239, within(1.0));
        assertThat(search(index, Query.nearest(1), 90, -165)).containsExactly(new Neighbor(2, 0));
        assertThatThrownBy(() -> builder.build(Vectors.of(new double[] {90.5, 0}, 2)))
                .hasMessage("row 0, column 0: the latitude 90.5 is beyond 90 degrees");
    }

    @EveryMethod
    void aZeroQueryIsAtARightAngleToEveryRow(Method method) {
        Vectors rows = Vectors.of(new double[] {1, 0, 0, 1, 1, 1}, 2);
        Index index = Index.builder().method(method).metric(Metric.COSINE).build(rows);
        assertThat(index.count(new double[] {0, 0}, Query.within(0.6))).isZero();
        assertThat(index.count(new double[] {0, 0}, Query.within(1))).isEqualTo(3);
    }

    @ParameterizedTest
    @FieldSource(EXACT_METHODS)
    void dotProductsOfSubnormalAndHugeLengths(Method method) {
        for (double[] scales : new double[][] {{1e300, Double.MIN_VALUE}, {Double.MIN_VALUE, 1e300}}) {
            Vectors rows = Vectors.generate(200, 2, Precision.DOUBLE, (row, x) -> {
                x[0] = scales[0] * (row % 3);
                x[1] = scales[0] * (row % 2);
            });
            Index index = Index.builder().method(method).metric(Metric.DOT).build(rows);
            Query query = Query.within(-2.99 * (scales[0] * scales[1]));
            assertThat(search(index, query, scales[1], scales[1]).ids())
                    .containsExactly(
                            LongStream.range(0, 200).filter(id -> id % 6 == 5).toArray());
        }
    }

    private static Index build(Method method, Vectors rows) {
        return Index.builder().method(method).build(rows);
    }

    /** The answer to a point alone, which must also be its answer all through a large batch. */
    private static Neighbors search(Index index, Query query, double... point) {
        Neighbors alone = index.search(point, query);
        double[][] copies = Stream.generate(() -> point).limit(LARGE_BATCH).toArray(double[][]::new);
        assertThat(index.searchAll(Vectors.of(copies), query)).containsOnly(alone);
        return alone;
    }
}
