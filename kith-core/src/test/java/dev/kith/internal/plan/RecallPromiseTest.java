package dev.kith.internal.plan;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kith.Index;
import dev.kith.Method;
import dev.kith.Metric;
import dev.kith.Neighbors;
import dev.kith.Query;
import dev.kith.Vectors;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.function.LongPredicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.assertj.core.api.SoftAssertions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A target holds on the queries that users really ask, also where they are unlike those that it was calibrated on. */
class RecallPromiseTest {
    private static final double TARGET = 0.95;
    private static final int SIZE = Integer.getInteger("size", 9600);
    private static final int COLUMNS = Integer.getInteger("columns", 64);
    private static final double[][] ROWS = Samples.cloud(SIZE, COLUMNS, 1);
    private static final double[][] QUERIES = Samples.cloud(150, COLUMNS, 2);

    private final SoftAssertions softly = new SoftAssertions();

    @ParameterizedTest
    @CsvSource({"auto, euclidean", "hnsw, euclidean", "ivf, euclidean", "pq, euclidean", "lsh, euclidean", "hnsw, manhattan"})
    void onQueriesUnlikeTheRows(Method method, Metric metric) {
        Index index = Index.builder().method(method).metric(metric).targetRecall(TARGET).build(Vectors.of(ROWS));
        Random random = new Random(3);
        double[][] noise = new double[QUERIES.length][COLUMNS];
        Arrays.stream(noise).forEach(point -> Arrays.setAll(point, _ -> 4 * random.nextGaussian()));

        check("like the rows", index, ROWS, QUERIES, 10, _ -> _ -> true);
        check("noise", index, ROWS, noise, 10, _ -> _ -> true);
        for (double factor : new double[] {0.1, 1 / 3.0, 3, 1e6}) {
            check("times " + factor, index, ROWS, Samples.scaled(QUERIES, _ -> factor), 10, _ -> _ -> true);
        }
        for (int excluded : List.of(50, 250)) {
            check("without the nearest " + excluded, index, ROWS, QUERIES, 10, query -> {
                Set<Long> nearest = nearest(metric, QUERIES[query], excluded);
                return id -> !nearest.contains(id);
            });
        }

        // Too few rows go for the index to be rebuilt.
        double[] centre = Samples.scaled(QUERIES, _ -> 1.2)[0];
        Set<Long> region = nearest(metric, centre, SIZE / 16);
        double[][] inside = Samples.scaled(QUERIES, _ -> 0.3);
        Arrays.stream(inside).forEach(point -> Arrays.setAll(point, i -> point[i] + centre[i]));
        check("in a region that is filtered out", index, ROWS, inside, 10, _ -> id -> !region.contains(id));
        index.remove(region.stream().mapToLong(Long::longValue).toArray());
        double[][] truth = Samples.truth(metric, ROWS, inside, id -> !region.contains(id));
        assertMet("in a removed region", index.searchAll(Vectors.of(inside), 10), truth, 10);
        softly.assertAll();
    }

    @ParameterizedTest
    @ValueSource(strings = {"auto", "hnsw", "ivf", "pq", "lsh"})
    void onRowsWithCopies(Method method) {
        Random random = new Random(4);
        for (double[] kind : new double[][] {{2, 0}, {12, 0}, {12, 0.01}}) {
            double[][] rows = new double[SIZE][];
            Arrays.setAll(rows, row -> Arrays.stream(ROWS[row / (int) kind[0]]).map(value -> value + kind[1] * random.nextGaussian()).toArray());
            Index index = Index.builder().method(method).targetRecall(TARGET).build(Vectors.of(rows));
            for (int k : List.of(1, 10)) {
                check(Arrays.toString(kind) + ", k = " + k, index, rows, QUERIES, k, _ -> _ -> true);
            }
            double[][] repeats = IntStream.range(0, 100).mapToObj(i -> Arrays.stream(ROWS[i]).map(value -> value + 0.01 * random.nextGaussian()).toArray()).toArray(double[][]::new);
            check(Arrays.toString(kind) + ", queries that repeat rows", index, rows, repeats, 10, _ -> _ -> true);
        }
        softly.assertAll();
    }

    @ParameterizedTest
    @CsvSource({"hnsw, cosine", "hnsw, dot", "ivf, cosine", "ivf, dot", "pq, cosine", "pq, dot", "auto, dot"})
    void onRowsOfUnevenLengths(Method method, Metric metric) {
        double[][] rows = uneven();
        Index index = Index.builder().method(method).metric(metric).targetRecall(TARGET).build(Vectors.of(rows));
        check("uneven", index, rows, QUERIES, 10, _ -> _ -> true);
        softly.assertAll();
    }

    @Test
    void theGraphNeedsNoTargetToCopeWithLongRows() {
        double[][] rows = uneven();
        for (double factor : new double[] {1, 10_000}) {
            rows[7] = Samples.scaled(ROWS, _ -> factor)[7];
            Index index = Index.builder().method(Method.hnsw()).metric(Metric.DOT).build(Vectors.of(rows));
            check("one row times " + factor, index, rows, QUERIES, 10, _ -> _ -> true);
            softly.assertThat(index.cost(Vectors.of(QUERIES), Query.nearest(10)).trueDistances()).isLessThan(50);
        }
        softly.assertAll();
    }

    @Test
    void aBudgetChoosesLeanerMethods() {
        Vectors rows = Vectors.of(Samples.cloud(30_000, 32, 1));
        long bytes = rows.segment().byteSize();
        List<String> chosen = LongStream.of(100 * bytes, 2 * bytes, bytes / 2)
                .mapToObj(budget -> Index.builder().targetRecall(0.9).memoryBudget(budget).build(rows))
                .peek(index -> assertThat(Samples.recall(index.searchAll(rows.slice(0, 100), 10), Samples.truth(Metric.EUCLIDEAN, Samples.cloud(30_000, 32, 1), Samples.cloud(100, 32, 1), _ -> true), 10)).isGreaterThan(0.87))
                .map(index -> index.method().name())
                .toList();
        assertThat(chosen).containsExactly("hnsw", "ivf", "pq");
    }

    private static double[][] uneven() {
        Random random = new Random(5);
        return Samples.scaled(ROWS, _ -> Math.exp(random.nextGaussian()));
    }

    private static Set<Long> nearest(Metric metric, double[] query, int count) {
        double[] distances = Arrays.stream(ROWS).mapToDouble(row -> Samples.distance(metric, query, row)).toArray();
        double limit = Arrays.stream(distances).sorted().toArray()[count - 1];
        return LongStream.range(0, SIZE).filter(id -> distances[(int) id] <= limit).boxed().collect(Collectors.toSet());
    }

    private void check(String label, Index index, double[][] rows, double[][] queries, int k, IntFunction<LongPredicate> filters) {
        Neighbors[] found = new Neighbors[queries.length];
        double[][] truth = new double[queries.length][];
        for (int query = 0; query < queries.length; query++) {
            LongPredicate allowed = filters.apply(query);
            boolean passesAll = LongStream.range(0, rows.length).allMatch(allowed);
            found[query] = index.search(queries[query], passesAll ? Query.nearest(k) : Query.nearest(k).where(allowed));
            truth[query] = Samples.truth(index.metric(), rows, new double[][] {queries[query]}, allowed)[0];
        }
        assertMet(label, List.of(found), truth, k);
        if (Boolean.getBoolean("show")) System.out.println(index.method() + " " + index.metric() + " " + label + ": " + (float) Samples.recall(List.of(found), truth, k) + " " + index.cost(Vectors.of(queries), Query.nearest(k)));
    }

    /** Allows for three standard errors of the recall of so few queries. */
    private void assertMet(String label, List<Neighbors> found, double[][] truth, int k) {
        double chance = 3 * Math.sqrt(TARGET * (1 - TARGET) / (found.size() * k));
        softly.assertThat(Samples.recall(found, truth, k)).as(label).isGreaterThan(TARGET - chance);
    }
}
