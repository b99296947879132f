package dev.kith.exact;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kith.Index;
import dev.kith.Method;
import dev.kith.Metric;
import dev.kith.Pairs.Pair;
import dev.kith.Precision;
import dev.kith.Vectors;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** The pairs within a radius must be those that measuring every pair gives, in the documented order. */
@Tag("kernels")
class PairsTest {
    private static final int ROWS = 700;

    static Stream<Oracle> metrics() {
        return Oracle.ALL.stream().filter(oracle -> Method.kdTree().supports(oracle.metric()));
    }

    @ParameterizedTest
    @MethodSource("metrics")
    void aTreeFindsEachPairOnce(Oracle oracle) {
        Metric metric = oracle.metric();
        boolean isGlobe = metric.equals(Metric.HAVERSINE);
        for (Cloud cloud : isGlobe ? List.of(Cloud.NORMAL, Cloud.GRID) : List.of(Cloud.values())) {
            boolean isWide = !isGlobe && (cloud == Cloud.CLUSTERS || cloud == Cloud.STEEP);
            Vectors rows =
                    cloud.make(ROWS, isWide ? 17 : 2, cloud == Cloud.STEEP ? Precision.FLOAT : Precision.DOUBLE, 1);
            Index index = Index.builder().metric(metric).method(Method.kdTree()).build(rows);
            check(index, index.search(rows.row(0), 12).distance(11));
        }
    }

    @Test
    void runsOfEqualRowsAndExtremeRadii() {
        for (Precision precision : List.of(Precision.DOUBLE, Precision.INT8)) {
            Index index = Index.builder().method(Method.kdTree()).build(Cloud.GRID.make(300, 1, precision, 1));
            for (double radius : List.of(0.0, 1.0, Double.POSITIVE_INFINITY)) {
                check(index, radius);
            }
        }
    }

    @Test
    void changesAndIdsAreHonoured() {
        Vectors rows = Cloud.NORMAL.make(ROWS, 3, Precision.DOUBLE, 1);
        Index index = Index.builder()
                .method(Method.kdTree())
                .build(
                        rows,
                        LongStream.range(0, ROWS).map(row -> 5 * (ROWS - row)).toArray());
        check(index, 0.4);
        index.remove(5, 50, 500);
        check(index, 0.4);
        index.add(7, rows.row(20));
        check(index, 0.4);
    }

    private static void check(Index index, double radius) {
        long[] ids = index.ids();
        Vectors rows = index.vectors();
        List<Pair> expected = new ArrayList<>();
        for (int first = 0; first < ids.length; first++) {
            double[] distances = index.metric().distances(rows.row(first), rows);
            for (int second = 0; second < ids.length; second++) {
                if (ids[first] < ids[second] && distances[second] <= radius) {
                    expected.add(new Pair(ids[first], ids[second], distances[second]));
                }
            }
        }
        expected.sort(Comparator.comparingLong(Pair::first)
                .thenComparingDouble(Pair::distance)
                .thenComparingLong(Pair::second));
        assertThat(index.pairsWithin(radius).stream().toList()).isNotEmpty().isEqualTo(expected);
    }
}
