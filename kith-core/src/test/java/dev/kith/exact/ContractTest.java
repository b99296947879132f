package dev.kith.exact;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.kith.Index;
import dev.kith.Method;
import dev.kith.Metric;
import dev.kith.Neighbor;
import dev.kith.Neighbors;
import dev.kith.Precision;
import dev.kith.Query;
import dev.kith.Vectors;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Every exact method must give what sorting all rows by (distance, id) gives, and the distances must be the oracle's.
 * The build runs this with two widths of vector and with the scalar kernels.
 */
@Tag("kernels")
class ContractTest {
    static final List<Method> METHODS = List.of(Method.scan(), Method.kdTree(), Method.ballTree(), Method.auto());

    private static final int QUERIES = 5;

    static Stream<Arguments> metricsAndPrecisions() {
        return Oracle.ALL.stream()
                .flatMap(oracle ->
                        Stream.of(Precision.FLOAT, Precision.DOUBLE).map(precision -> Arguments.of(oracle, precision)));
    }

    @ParameterizedTest
    @MethodSource("metricsAndPrecisions")
    void distancesAreTheOracles(Oracle oracle, Precision precision) {
        for (int dimensions :
                oracle.metric().equals(Metric.HAVERSINE) ? List.of(2) : List.of(1, 2, 7, 15, 16, 17, 24, 31, 100)) {
            for (Cloud cloud : List.of(Cloud.NORMAL, Cloud.GRID, Cloud.CLUSTERS)) {
                Vectors rows = cloud.make(20, dimensions, precision, dimensions);
                double[] query = cloud.make(1, dimensions, Precision.DOUBLE, -1).row(0);
                double[] distances = oracle.metric().distances(query, rows);
                for (int row = 0; row < rows.size(); row++) {
                    double expected = oracle.distance(query, rows.row(row));
                    assertThat(distances[row]).isCloseTo(expected, within(1e-10 * Math.max(1e-3, Math.abs(expected))));
                }
            }
        }
    }

    @ParameterizedTest
    @MethodSource("metricsAndPrecisions")
    void everyMethodGivesTheSortedRows(Oracle oracle, Precision precision) {
        Metric metric = oracle.metric();
        boolean isWide = precision == Precision.FLOAT;
        for (Cloud cloud : Cloud.values()) {
            if (cloud == Cloud.WILD && (metric.equals(Metric.HAVERSINE) || metric.isCustom())) {
                continue;
            }
            // Each cloud is narrow in one precision and wide in the other.
            isWide = !isWide;
            int dimensions = metric.equals(Metric.HAVERSINE) ? 2 : isWide ? 18 : 3;
            check(
                    metric,
                    cloud.make(400, dimensions, precision, 1),
                    cloud.make(QUERIES, dimensions, precision, 2),
                    METHODS);
        }
    }

    @Test
    void severalThousandRowsOfEveryKind() {
        for (Cloud cloud : Cloud.values()) {
            check(
                    Metric.EUCLIDEAN,
                    cloud.make(6000, 5, Precision.DOUBLE, 1),
                    cloud.make(QUERIES, 5, Precision.DOUBLE, 2),
                    METHODS);
        }
    }

    @Test
    void longRowsAreCodedInSeveralBlocks() {
        for (int dimensions : List.of(257, 1100, 2500)) {
            Vectors rows = Cloud.NORMAL.make(260, dimensions, Precision.FLOAT, 1);
            // A row as its own query has the largest dot product that a block can hold.
            check(Metric.EUCLIDEAN, rows, rows.slice(0, 2), List.of(Method.scan()));
        }
    }

    static void check(Metric metric, Vectors rows, Vectors queries, List<Method> methods) {
        List<List<Neighbor>> sorted = IntStream.range(0, queries.size())
                .mapToObj(query -> sorted(metric, rows, queries.row(query)))
                .toList();
        double radius = sorted.getFirst().get(40).distance();
        for (Method method :
                methods.stream().filter(method -> method.supports(metric)).toList()) {
            Index index = Index.builder().metric(metric).method(method).build(rows);
            for (int k : List.of(1, 7, 50)) {
                check(index, queries, sorted, k, Double.POSITIVE_INFINITY, false);
            }
            check(index, queries, sorted, 9, Double.POSITIVE_INFINITY, true);
            check(index, queries, sorted, 5, radius, false);
            check(index, queries, sorted, Integer.MAX_VALUE, radius, false);
            check(index, queries, sorted, Integer.MAX_VALUE, radius, true);
        }
    }

    private static void check(
            Index index, Vectors queries, List<List<Neighbor>> sorted, int k, double radius, boolean filtered) {
        Query all = Query.within(radius).limit(k);
        Query query = filtered ? all.where(id -> id % 7 == 3) : all;
        List<Neighbors> batch = index.searchAll(queries, query);
        int[] counts = index.countAll(queries, query);
        for (int i = 0; i < queries.size(); i++) {
            List<Neighbor> expected = sorted.get(i).stream()
                    .filter(near -> near.distance() <= radius && (!filtered || near.id() % 7 == 3))
                    .limit(k)
                    .toList();
            String label = index.method() + " in " + index.dimensions() + " dimensions, k " + k + ", radius " + radius;
            assertThat(batch.get(i).stream().toList()).as(label).isEqualTo(expected);
            assertThat(counts[i]).as(label).isEqualTo(expected.size());
            if (i < 2) {
                assertThat(index.search(queries.row(i), query)).as(label).isEqualTo(batch.get(i));
            }
        }
    }

    private static List<Neighbor> sorted(Metric metric, Vectors rows, double[] query) {
        double[] distances = metric.distances(query, rows);
        return IntStream.range(0, rows.size())
                .mapToObj(row -> new Neighbor(row, distances[row]))
                .sorted(Comparator.comparingDouble(Neighbor::distance).thenComparingLong(Neighbor::id))
                .toList();
    }
}
