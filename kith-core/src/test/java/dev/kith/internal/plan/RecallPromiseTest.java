package dev.kith.internal.plan;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kith.Index;
import dev.kith.Method;
import dev.kith.Metric;
import dev.kith.Neighbors;
import dev.kith.Query;
import dev.kith.Vectors;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.IntFunction;
import java.util.function.LongPredicate;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.assertj.core.api.SoftAssertions;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A target holds on the queries that users really ask, also where they are unlike those that it was calibrated on. */
class RecallPromiseTest {
    private static final double TARGET = 0.95;
    private static final int K = 10;
    private static final double[][] ROWS = Samples.cloud(8400, 32, 1);
    private static final double[][] QUERIES = Samples.cloud(100, 32, 2);
    private static final Map<Metric, List<Case>> UNLIKE = new HashMap<>();

    private final SoftAssertions softly = new SoftAssertions();

    /** Queries, each with its own filter or null, and the true distances of their nearest allowed rows. */
    private record Case(String label, double[][] queries, LongPredicate[] filters, double[][] truth) {
        static Case of(String label, Metric metric, double[][] rows, double[][] queries) {
            return of(label, queries, Samples.distances(metric, rows, queries), _ -> null);
        }

        static Case of(String label, double[][] queries, double[][] distances, IntFunction<LongPredicate> filter) {
            LongPredicate[] filters =
                    IntStream.range(0, queries.length).mapToObj(filter).toArray(LongPredicate[]::new);
            double[][] truth = new double[queries.length][];
            Arrays.setAll(truth, i -> Samples.nearest(distances[i], K, filters[i] == null ? _ -> true : filters[i]));
            return new Case(label, queries, filters, truth);
        }
    }

    @ParameterizedTest
    @CsvSource({"hnsw, euclidean", "ivf, euclidean", "pq, euclidean", "lsh, euclidean", "lsh, cosine", "hnsw, manhattan"
    })
    void onQueriesUnlikeTheRows(Method method, Metric metric) {
        Index index = aimed(method, metric, ROWS);
        List<Case> cases = UNLIKE.computeIfAbsent(metric, RecallPromiseTest::unlike);
        cases.forEach(one -> check(index, one, K));

        // Too few rows go for the index to be rebuilt.
        Case region = cases.getLast();
        index.remove(LongStream.range(0, ROWS.length)
                .filter(region.filters[0].negate())
                .toArray());
        check(
                index,
                new Case("in a removed region", region.queries, new LongPredicate[QUERIES.length], region.truth),
                K);
        softly.assertAll();
    }

    @ParameterizedTest
    @CsvSource({"2, 0", "12, 0", "12, 0.01"})
    void onRowsWithCopies(int copies, double noise) {
        Random random = new Random(4);
        double[][] rows = new double[ROWS.length][];
        Arrays.setAll(rows, row -> jittered(ROWS[row / copies], noise, random));
        double[][] repeats = new double[QUERIES.length][];
        Arrays.setAll(repeats, row -> jittered(ROWS[row], 0.01, random));
        Case fresh = Case.of("fresh queries", Metric.EUCLIDEAN, rows, QUERIES);
        Case familiar = Case.of("queries that repeat rows", Metric.EUCLIDEAN, rows, repeats);
        for (Method method : List.of(Method.hnsw(), Method.ivf(), Method.pq())) {
            Index index = aimed(method, Metric.EUCLIDEAN, rows);
            check(index, fresh, 1);
            check(index, fresh, K);
            check(index, familiar, K);
        }
        softly.assertAll();
    }

    @ParameterizedTest
    @ValueSource(strings = {"cosine", "dot"})
    void onRowsOfUnevenLengths(Metric metric) {
        double[][] rows = uneven();
        Case uneven = Case.of("uneven lengths", metric, rows, QUERIES);
        Stream.of(Method.hnsw(), Method.ivf(), Method.pq())
                .forEach(method -> check(aimed(method, metric, rows), uneven, K));
        softly.assertAll();
    }

    @ParameterizedTest
    @ValueSource(doubles = {1, 10_000})
    void theGraphNeedsNoTargetToCopeWithLongRows(double factor) {
        double[][] rows = uneven();
        rows[7] = Samples.scaled(ROWS, _ -> factor)[7];
        Index index = Index.builder().method(Method.hnsw()).metric(Metric.DOT).build(Vectors.of(rows));
        check(index, Case.of("one long row", Metric.DOT, rows, QUERIES), K);
        softly.assertAll();
        assertThat(index.cost(Vectors.of(QUERIES), Query.nearest(K)).trueDistances())
                .isLessThan(100);
    }

    @ParameterizedTest
    @CsvSource({"100, hnsw", "2, ivf", "0.5, pq"})
    void aSmallerMemoryBudgetGetsALeanerMethod(double timesTheRows, String method) {
        double[][] rows = Samples.cloud(20_000, 32, 1);
        Vectors vectors = Vectors.of(rows);
        long budget = (long) (timesTheRows * vectors.segment().byteSize());
        Index index = Index.builder().targetRecall(TARGET).memoryBudget(budget).build(vectors);
        assertThat(index.method().name()).isEqualTo(method);
        check(index, Case.of("like the rows", Metric.EUCLIDEAN, rows, QUERIES), K);
        softly.assertAll();
    }

    @ParameterizedTest
    @ValueSource(strings = {"hnsw", "ivf"})
    void afterAProjection(Method method, @TempDir Path folder) throws IOException {
        Random random = new Random(6);
        double[][] rows = Arrays.stream(Samples.cloud(9000, 300, 1))
                .map(row -> jittered(row, 1, random))
                .toArray(double[][]::new);
        Index index = aimed(method, Metric.EUCLIDEAN, rows);
        Path file = folder.resolve("index.kith");
        index.save(file);
        assertThat(Files.readString(file, StandardCharsets.ISO_8859_1)).containsAnyOf("engine/axes", "/projection");
        double[][] queries = Arrays.stream(Samples.cloud(60, 300, 2))
                .map(row -> jittered(row, 1, random))
                .toArray(double[][]::new);
        double[][] distances = Samples.distances(Metric.EUCLIDEAN, rows, queries);
        check(index, Case.of("like the rows", queries, distances, _ -> null), K);
        check(index, Case.of("without the nearest 300", queries, distances, i -> beyond(distances[i], 300)), K);
        softly.assertAll();
    }

    /** The last case has queries inside a region that their filter excludes. */
    private static List<Case> unlike(Metric metric) {
        Random random = new Random(3);
        double[][] noise = new double[QUERIES.length][];
        Arrays.setAll(noise, _ -> jittered(new double[ROWS[0].length], 4, random));
        List<Case> cases = new ArrayList<>(List.of(Case.of("noise", metric, ROWS, noise)));
        for (double factor : new double[] {0.1, 1 / 3.0, 1, 3, 1e6}) {
            cases.add(Case.of("times " + factor, metric, ROWS, Samples.scaled(QUERIES, _ -> factor)));
        }
        double[][] distances = Samples.distances(metric, ROWS, QUERIES);
        for (int excluded : List.of(50, 250)) {
            cases.add(Case.of(
                    "without the nearest " + excluded, QUERIES, distances, i -> beyond(distances[i], excluded)));
        }
        double[][] inside = new double[QUERIES.length][];
        Arrays.setAll(inside, _ -> jittered(QUERIES[0], 1, random));
        LongPredicate outside = beyond(distances[0], ROWS.length / 16);
        cases.add(Case.of(
                "in a region that is filtered out", inside, Samples.distances(metric, ROWS, inside), _ -> outside));
        return cases;
    }

    private static LongPredicate beyond(double[] distances, int rank) {
        double[] sorted = distances.clone();
        Arrays.sort(sorted);
        double limit = sorted[rank];
        return id -> distances[(int) id] >= limit;
    }

    private static double[] jittered(double[] point, double noise, Random random) {
        return Arrays.stream(point)
                .map(value -> value + noise * random.nextGaussian())
                .toArray();
    }

    private static double[][] uneven() {
        Random random = new Random(5);
        return Samples.scaled(ROWS, _ -> Math.exp(random.nextGaussian()));
    }

    private static Index aimed(Method method, Metric metric, double[][] rows) {
        return Index.builder()
                .method(method)
                .metric(metric)
                .targetRecall(TARGET)
                .build(Vectors.of(rows));
    }

    /** Allows for three standard errors of the recall of so few queries, whose misses may come together. */
    private void check(Index index, Case one, int k) {
        List<Neighbors> found = IntStream.range(0, one.queries.length)
                .mapToObj(i -> index.search(
                        one.queries[i],
                        one.filters[i] == null
                                ? Query.nearest(k)
                                : Query.nearest(k).where(one.filters[i])))
                .toList();
        double chance = 3 * Math.sqrt(TARGET * (1 - TARGET) / (found.size() * Math.min(k, 6)));

        softly.assertThat(Samples.recall(found, one.truth, k))
                .as("%s, k = %d: %s", index.method(), k, one.label)
                .isGreaterThan(TARGET - chance);
    }
}
