package dev.kith.internal.plan;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kith.Index;
import dev.kith.Method;
import dev.kith.Metric;
import dev.kith.Neighbors;
import dev.kith.Query;
import dev.kith.Recall;
import dev.kith.Vectors;
import java.util.Arrays;
import java.util.List;
import java.util.function.LongPredicate;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A target holds on queries that the calibration never saw. */
class TargetRecallTest {
    private static final double TARGET = 0.9;

    /** Some three standard errors of the recall of these few queries. */
    private static final double CHANCE = 0.03;

    private static final double[][] ROWS = Samples.clustered(6000, 24, 1);
    private static final double[][] QUERIES = Samples.clustered(200, 24, 2);
    private static final double[][] TRUTH = Samples.truth(Metric.EUCLIDEAN, ROWS, QUERIES, _ -> true);

    /** The last filter turns down most rows around some queries, and none around others. */
    private static final List<LongPredicate> FILTERS = List.of(
            id -> id % 2 == 0,
            id -> id % 5 == 0,
            id -> id % 20 == 0,
            id -> id % 1000 == 0,
            id -> ROWS[(int) id][0] > 0.5);

    private static final List<double[][]> FILTERED_TRUTHS = FILTERS.stream()
            .map(filter -> Samples.truth(Metric.EUCLIDEAN, ROWS, QUERIES, filter))
            .toList();

    @ParameterizedTest
    @ValueSource(strings = {"auto", "hnsw", "ivf", "pq", "lsh"})
    void forAnyKAndFilterAndRadius(String method) {
        Index index = aimed(Method.parse(method)).build(Vectors.of(ROWS));
        Recall measured = index.recall().orElseThrow();
        assertThat(measured.value()).isBetween(Math.max(TARGET, measured.low()), measured.high());
        for (int k : List.of(3, 10, 40, 150)) {
            assertMet(index, Query.nearest(k), TRUTH, k);
        }
        for (int filter = 0; filter < FILTERS.size(); filter++) {
            assertMet(index, Query.nearest(10).where(FILTERS.get(filter)), FILTERED_TRUTHS.get(filter), 10);
        }
        double radius = TRUTH[0][50];
        long inside = Arrays.stream(TRUTH)
                .flatMapToDouble(Arrays::stream)
                .filter(distance -> distance <= radius)
                .count();
        double found = IntStream.of(index.countAll(Vectors.of(QUERIES), Query.within(radius)))
                .sum();
        assertThat(found / inside).isGreaterThan(TARGET - CHANCE);
    }

    @ParameterizedTest
    @ValueSource(strings = {"hnsw", "ivf", "pq", "lsh"})
    void aHigherTargetCostsMore(String method) {
        Vectors rows = Vectors.of(ROWS).slice(0, 2000);
        Index.Builder builder = Index.builder().method(Method.parse(method)).sampleQueries(Vectors.of(QUERIES));
        Recall low = builder.targetRecall(0.6).build(rows).recall().orElseThrow();
        Recall high = builder.targetRecall(0.99).build(rows).recall().orElseThrow();
        assertThat(low.effort()).isLessThan(high.effort());
        assertThat(low.queries()).isEqualTo(QUERIES.length);
    }

    @Test
    void sampleQueriesStandForQueriesUnlikeTheRows() {
        double[][] far = shifted(Samples.clustered(400, 24, 3), 3);
        Index index =
                aimed(Method.ivf()).sampleQueries(Vectors.of(far).slice(0, 200)).build(Vectors.of(ROWS));
        double[][] unseen = Arrays.copyOfRange(far, 200, 400);
        double[][] truth = Samples.truth(Metric.EUCLIDEAN, ROWS, unseen, _ -> true);
        assertThat(Samples.recall(index.searchAll(Vectors.of(unseen), 10), truth, 10))
                .isGreaterThan(TARGET - CHANCE);
    }

    @Test
    void exactSearchServesWhereItIsFasterOrNothingLessWillDo() {
        Index.Builder free = aimed(Method.auto());
        assertThat(List.of(
                        free.build(Vectors.of(ROWS).slice(0, 500)),
                        free.build(Vectors.of(Samples.clustered(20_000, 2, 1))),
                        aimed(Method.hnsw()).targetRecall(1).build(Vectors.of(ROWS))))
                .allMatch(index -> index.method().isExact())
                .allMatch(index -> index.recall().orElseThrow().low() == 1);
    }

    @ParameterizedTest
    @ValueSource(strings = {"hnsw", "ivf"})
    void theTargetFollowsRowsThatChangeTheirKind(String method) {
        double[][] flat = Arrays.stream(Samples.clustered(500, 2, 1))
                .map(row -> Arrays.copyOf(row, 24))
                .toArray(double[][]::new);
        Index index = aimed(Method.parse(method))
                .build(Vectors.of(flat), LongStream.range(-500, 0).toArray());
        for (int from = 0; from < ROWS.length; from += 2000) {
            index.add(Vectors.of(ROWS).slice(from, from + 2000));
        }
        assertMet(index, Query.nearest(10).where(id -> id >= 0), TRUTH, 10);
    }

    private static Index.Builder aimed(Method method) {
        return Index.builder().method(method).targetRecall(TARGET);
    }

    private static double[][] shifted(double[][] points, double by) {
        return Arrays.stream(points)
                .map(point -> Arrays.stream(point).map(value -> value + by).toArray())
                .toArray(double[][]::new);
    }

    private static void assertMet(Index index, Query query, double[][] truth, int k) {
        List<Neighbors> singles =
                Arrays.stream(QUERIES).map(point -> index.search(point, query)).toList();
        for (List<Neighbors> found : List.of(singles, index.searchAll(Vectors.of(QUERIES), query))) {
            assertThat(Samples.recall(found, truth, k)).as("k = %d", k).isGreaterThan(TARGET - CHANCE);
        }
    }
}
