package dev.kith.internal.plan;

import static dev.kith.internal.plan.Samples.ids;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.kith.Index;
import dev.kith.Method;
import dev.kith.Metric;
import dev.kith.Neighbors;
import dev.kith.Precision;
import dev.kith.Query;
import dev.kith.Vectors;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.LongPredicate;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What holds for every approximate method that is named outright. */
class ApproximateTest {
    static Stream<Method> methods() {
        return Stream.of("hnsw", "ivf", "pq", "pq:bits=8", "pq:rotate=true", "lsh")
                .map(Method::parse);
    }

    static Stream<Arguments> pairings() {
        return methods()
                .flatMap(method -> Stream.of(Metric.EUCLIDEAN, Metric.MANHATTAN, Metric.COSINE, Metric.DOT)
                        .filter(method::supports)
                        .map(metric -> Arguments.of(method, metric)));
    }

    private static Index build(Method method, double[][] rows) {
        return Index.builder().method(method).build(Vectors.of(rows));
    }

    @Tag("kernels")
    @ParameterizedTest
    @MethodSource("methods")
    void aQueryFarFromEveryRowStillGetsK(Method method) {
        assertArrayEquals(
                new long[] {2, 1, 0}, ids(build(method, Samples.line(3)).search(new double[] {1e6}, 3)));
        assertEquals(
                3,
                build(method, Samples.line(5000)).search(new double[] {1e6}, 3).size());
    }

    @ParameterizedTest
    @MethodSource("methods")
    @ValueSource(strings = "hnsw:degree=2")
    void duplicatesHideNoRow(Method method) {
        double[][] rows = new double[601][];
        Arrays.setAll(
                rows, row -> row < 300 ? new double[] {0, 0} : row < 600 ? new double[] {9, 9} : new double[] {4, 5});
        Index index = build(method, rows);
        for (int k : method.settings().containsKey("degree") ? List.of(600, 601) : List.of(1, 400, 600, 601)) {
            long[] found = ids(index.search(new double[] {4, 5}, k));
            assertEquals(k, Arrays.stream(found).distinct().count());
            assertEquals(600, found[0]);
        }
    }

    @ParameterizedTest
    @MethodSource("methods")
    void aSelectiveFilterStillGivesK(Method method) {
        Index index = build(method, Samples.line(10_000));
        Query query = Query.nearest(3).where(id -> id % 1000 == 999);
        assertArrayEquals(new long[] {999, 1999, 2999}, ids(index.search(new double[] {0}, query)));
        for (Neighbors near : index.searchAll(Vectors.of(new double[50][1]), query)) {
            assertArrayEquals(new long[] {999, 1999, 2999}, ids(near));
        }
    }

    @ParameterizedTest
    @MethodSource("methods")
    void aBatchTestsASelectiveFilterAboutOnceForEachRow(Method method) {
        Index index = build(method, Samples.clustered(5000, 8, 1));
        AtomicLong tests = new AtomicLong();
        index.searchAll(
                Vectors.of(Samples.clustered(300, 8, 2)),
                Query.nearest(10).where(id -> tests.incrementAndGet() > 0 && id % 50 == 0));
        assertTrue(tests.get() < 5500, tests + " tests");
    }

    @ParameterizedTest
    @MethodSource("methods")
    void threadsChangeNothing(Method method) {
        Vectors rows = Vectors.of(Samples.clustered(5000, 16, 1));
        Vectors queries = Vectors.of(Samples.clustered(100, 16, 2));
        List<List<String>> answers = Stream.of(1, 2, 8)
                .map(threads -> Index.builder().method(method).threads(threads).build(rows))
                .map(index -> index.searchAll(queries, Query.nearest(10).effort(2)).stream()
                        .map(near -> Arrays.toString(ids(near)))
                        .toList())
                .toList();
        assertEquals(answers.get(0), answers.get(1));
        assertEquals(answers.get(0), answers.get(2));
    }

    @ParameterizedTest
    @MethodSource("pairings")
    void moreEffortFindsNearlyAll(Method method, Metric metric) {
        double[][] rows = Samples.clustered(4000, 21, 1);
        double[][] queries = Samples.clustered(60, 21, 2);
        double[][] truth = Samples.truth(metric, rows, queries, _ -> true);
        Index index = Index.builder().method(method).metric(metric).build(Vectors.of(rows));
        double[] recalls = Stream.of(
                        Query.nearest(10).effort(1),
                        Query.nearest(10),
                        Query.nearest(10).effort(200))
                .mapToDouble(query -> Samples.recall(index.searchAll(Vectors.of(queries), query), truth, 10))
                .toArray();
        assertTrue(recalls[0] < recalls[2] && recalls[1] > 0.8 && recalls[2] > 0.99, Arrays.toString(recalls));
    }

    @ParameterizedTest
    @MethodSource("pairings")
    void randomRequestsKeepTheRulesOfAResult(Method method, Metric metric) {
        Random random = new Random(7);
        for (int size : new int[] {1, 2, 15, 17, 130, 1500}) {
            int dimensions = 1 + random.nextInt(40);
            double[][] rows = Samples.clustered(size, dimensions, size);
            for (int copy = 0; copy < size / 5; copy++) {
                rows[random.nextInt(size)] = copy == 0 ? new double[dimensions] : rows[random.nextInt(size)];
            }
            double[][] queries = Samples.clustered(6, dimensions, -size);
            queries[0] = rows[0];
            queries[1] = new double[dimensions];
            Index index = Index.builder().method(method).metric(metric).build(Vectors.of(rows));
            for (int round = 0; round < 12; round++) {
                int k = 1 + random.nextInt(round % 2 == 0 ? 12 : size + 3);
                List<LongPredicate> filters = List.of(
                        _ -> true, id -> id % 3 != 0, id -> id % 97 == 1, id -> rows[(int) id][0] > 1, _ -> false);
                LongPredicate allowed = filters.get(round % filters.size());
                boolean isBounded = round % 3 == 2;
                double radius = isBounded ? Samples.distance(metric, queries[2], rows[0]) : Double.POSITIVE_INFINITY;
                Query query = Query.within(radius).limit(k).where(allowed).effort(1 + random.nextInt(3));
                List<Neighbors> batch = index.searchAll(Vectors.of(queries), query);
                long qualifying = LongStream.range(0, size).filter(allowed).count();
                for (int i = 0; i < queries.length; i++) {
                    for (Neighbors near : List.of(batch.get(i), index.search(queries[i], query))) {
                        assertTrue(isBounded ? near.size() <= k : near.size() == Math.min(k, qualifying));
                        assertTrue(Arrays.stream(ids(near)).allMatch(allowed));
                        assertSortedAndTrue(near, metric, queries[i], rows, radius);
                    }
                }
            }
        }
    }

    private static void assertSortedAndTrue(
            Neighbors near, Metric metric, double[] query, double[][] rows, double radius) {
        for (int rank = 0; rank < near.size(); rank++) {
            double distance = near.distance(rank);
            assertEquals(Samples.distance(metric, query, rows[(int) near.id(rank)]), distance, 1e-9);
            assertTrue(distance <= radius);
            assertTrue(rank == 0
                    || near.distance(rank - 1) < distance
                    || (near.distance(rank - 1) == distance && near.id(rank - 1) < near.id(rank)));
        }
    }

    @ParameterizedTest
    @MethodSource("methods")
    void neitherScaleNorOffsetCostsRecall(Method method) {
        for (double[] change : new double[][] {{1e-200, 0}, {1e200, 0}, {1, 1.7e9}}) {
            double[][] rows = Samples.clustered(2000, 12, 1);
            double[][] queries = Samples.clustered(40, 12, 2);
            Stream.of(rows, queries)
                    .flatMap(Arrays::stream)
                    .forEach(row -> Arrays.setAll(row, i -> row[i] * change[0] + change[1]));
            Index index = build(method, rows);
            Index exact = build(Method.scan(), rows);
            long hits = Arrays.stream(queries)
                    .filter(query -> index.search(query, 10).id(0)
                            == exact.search(query, 1).id(0))
                    .count();
            assertTrue(hits >= 34, hits + " of 40 at " + Arrays.toString(change));
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"chebyshev", "minkowski:3", "hamming", "haversine"})
    void theGraphTakesAnyMetric(Metric metric) {
        double[][] points = Samples.clustered(1540, metric.equals(Metric.HAVERSINE) ? 2 : 12, 1);
        if (metric.equals(Metric.HAMMING)) {
            Arrays.stream(points).forEach(point -> Arrays.setAll(point, i -> Math.rint(point[i])));
        }
        Vectors rows = Vectors.of(points).slice(40, points.length);
        Vectors queries = Vectors.of(points).slice(0, 40);
        Index.Builder builder = Index.builder().metric(metric);
        double[][] truth = builder.build(rows).searchAll(queries, 10).stream()
                .map(Neighbors::distances)
                .toArray(double[][]::new);
        double recall = Samples.recall(builder.method(Method.hnsw()).build(rows).searchAll(queries, 10), truth, 10);
        assertTrue(recall > 0.9, "recall " + recall);
    }

    @Test
    void anUnsupportedPairingNamesTheMethodsThatFit() {
        Index.Builder builder = Index.builder().method(Method.lsh()).metric(Metric.DOT);
        String message = assertThrows(IllegalArgumentException.class, () -> builder.build(Vectors.of(Samples.line(3))))
                .getMessage();
        assertTrue(message.startsWith("lsh does not support the distance dot; these do: auto, scan"), message);
    }

    @ParameterizedTest
    @MethodSource("methods")
    void codesThatLoseNothingFillARadius(Method method) {
        Random random = new Random(3);
        Vectors rows = Vectors.generate(150, 8, Precision.FLOAT, (_, x) -> Arrays.setAll(x, _ -> random.nextInt(2)));
        for (Neighbors near : Index.builder().method(method).build(rows).searchAll(rows, Query.within(1000))) {
            assertEquals(150, near.size());
        }
    }

    @ParameterizedTest
    @MethodSource("methods")
    void aQueryGetsTheSameAnswerAloneAsInABatch(Method method) {
        Index index = build(method, Samples.clustered(5000, 16, 1));
        double[][] queries = Samples.clustered(200, 16, 2);
        Query query = Query.nearest(10).effort(3).where(id -> id % 3 != 0);
        assertEquals(
                Arrays.stream(queries).map(point -> index.search(point, query)).toList(),
                index.searchAll(Vectors.of(queries), query));
    }

    @Test
    void rowsLongerThanAPartOfAList() {
        double[][] rows = Samples.clustered(2, 530_000, 1);
        assertArrayEquals(
                new long[] {1, 0}, ids(build(Method.parse("ivf"), rows).search(rows[1], 2)));
    }

    @ParameterizedTest
    @ValueSource(strings = {"ivf:lists=64", "pq:lists=64"})
    void aQueryAmongManyListsProbesMoreOfThem(Method method) {
        Random random = new Random(5);
        Vectors rows = Vectors.generate(
                6400,
                64,
                Precision.FLOAT,
                (row, x) -> Arrays.setAll(x, i -> (i == row % 64 ? 10 : 0) + random.nextGaussian()));
        Index index = Index.builder().method(method).build(rows);
        Query query = Query.nearest(1).effort(8);
        double inside = index.cost(rows.slice(0, 64), query).rowsVisited();
        double between = index.cost(Vectors.of(new double[1][64]), query).rowsVisited();
        assertTrue(between > 2 * inside, between + " rows between the clusters, and " + inside + " inside one");
    }
}
