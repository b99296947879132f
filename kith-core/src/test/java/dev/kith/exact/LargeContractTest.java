package dev.kith.exact;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kith.Index;
import dev.kith.Method;
import dev.kith.Metric;
import dev.kith.Neighbors;
import dev.kith.Precision;
import dev.kith.Query;
import dev.kith.Vectors;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The contract of {@link ContractTest}, at the sizes from which the methods take their shortcuts. */
class LargeContractTest {
    /** Both sides of each width of the lists that are kept in registers. */
    private static final List<Integer> KS = List.of(1, 2, 8, 10, 16, 17, 33, 100);

    /** A large batch is reordered, and its queries share bounds. */
    @Tag("kernels")
    @ParameterizedTest
    @CsvSource({
        "euclidean, 2, DOUBLE, NORMAL",
        "euclidean, 3, FLOAT, GRID",
        "euclidean, 3, DOUBLE, CLUSTERS",
        "euclidean, 8, FLOAT, NORMAL",
        "euclidean, 4, DOUBLE, WILD",
        "manhattan, 3, FLOAT, CLUSTERS",
        "chebyshev, 5, DOUBLE, GRID",
        "cosine, 4, FLOAT, NORMAL",
        "dot, 3, DOUBLE, NORMAL",
        "haversine, 2, DOUBLE, CLUSTERS"
    })
    void largeBatchesOnTrees(String metric, int dimensions, Precision precision, Cloud cloud) {
        check(
                Metric.parse(metric),
                cloud.make(1500, dimensions, precision, 1),
                cloud.make(600, dimensions, Precision.DOUBLE, 2),
                List.of(Method.kdTree(), Method.ballTree()),
                List.of(1, 10, 17));
    }

    /** Enough rows and columns for many lists, for codes and for a projection. */
    @ParameterizedTest
    @CsvSource({
        "euclidean, 130, FLOAT, STEEP",
        "euclidean, 100, DOUBLE, CLUSTERS",
        "euclidean, 97, FLOAT, WILD",
        "euclidean, 96, FLOAT, GRID",
        "euclidean, 128, FLOAT, NORMAL",
        "cosine, 100, FLOAT, NORMAL",
        "cosine, 130, DOUBLE, STEEP",
        "dot, 130, FLOAT, STEEP"
    })
    void largeBatchesOnTheCodedScan(String metric, int dimensions, Precision precision, Cloud cloud) {
        check(
                Metric.parse(metric),
                cloud.make(9000, dimensions, precision, 1),
                cloud.make(70, dimensions, precision, 2),
                List.of(Method.scan()),
                KS);
    }

    @Tag("kernels")
    @Test
    void manyListsAndAProjectionLoseNoRow() {
        check(
                Metric.EUCLIDEAN,
                Cloud.STEEP.make(9000, 100, Precision.FLOAT, 1),
                Cloud.STEEP.make(21, 100, Precision.FLOAT, 2),
                List.of(Method.scan()),
                List.of(1, 10));
    }

    @Test
    void deepTreesAndSeveralChunksOfQueries() {
        for (Cloud cloud : List.of(Cloud.NORMAL, Cloud.GRID)) {
            Vectors rows = cloud.make(70_000, 3, Precision.FLOAT, 1);
            Vectors queries = cloud.make(5000, 3, Precision.FLOAT, 2);
            Index index = Index.builder().method(Method.kdTree()).build(rows);
            List<Neighbors> truth = IntStream.range(0, 50)
                    .mapToObj(i -> nearest(Metric.EUCLIDEAN, rows, queries.row(100 * i)))
                    .toList();
            for (int k : KS) {
                List<Neighbors> batch = index.searchAll(queries, k);
                for (int i = 0; i < truth.size(); i++) {
                    assertThat(batch.get(100 * i)).isEqualTo(truth.get(i).without(-1, k));
                }
            }
        }
    }

    @ParameterizedTest
    @CsvSource({"3, NORMAL", "3, GRID", "40, STEEP"})
    void eachRowsNeighboursAmongTheOthers(int dimensions, Cloud cloud) {
        Vectors rows = cloud.make(700, dimensions, Precision.FLOAT, 1);
        List<Neighbors> expected = IntStream.range(0, rows.size())
                .mapToObj(row -> nearest(Metric.EUCLIDEAN, rows, rows.row(row)).without(row, 5))
                .toList();
        for (Method method : ContractTest.METHODS) {
            assertThat(Index.builder().method(method).build(rows).searchSelf(5)).isEqualTo(expected);
        }
    }

    private static void check(Metric metric, Vectors rows, Vectors queries, List<Method> methods, List<Integer> ks) {
        List<Neighbors> truth = IntStream.range(0, queries.size())
                .mapToObj(query -> nearest(metric, rows, queries.row(query)))
                .toList();
        for (Method method : methods) {
            Index index = Index.builder().metric(metric).method(method).build(rows);
            for (int k : ks) {
                List<Neighbors> batch =
                        index.searchAll(queries, Query.nearest(k).threads(1 + k % 3));
                for (int i = 0; i < queries.size(); i++) {
                    Neighbors expected = truth.get(i).without(-1, k);
                    assertThat(batch.get(i)).as("%s, query %d", method, i).isEqualTo(expected);
                    if (i % 10 == 0) {
                        assertThat(index.search(queries.row(i), k)).isEqualTo(expected);
                    }
                }
            }
            checkRadiusAndFilter(index, metric, rows, queries, truth.getFirst().distance(10));
        }
    }

    /** So few rows pass the filter that a batch copies them. */
    private static void checkRadiusAndFilter(Index index, Metric metric, Vectors rows, Vectors queries, double radius) {
        Vectors allowed = rows.select(
                IntStream.range(0, rows.size()).filter(row -> row % 40 == 0).toArray());
        List<Neighbors> around = index.searchAll(queries, Query.within(radius));
        List<Neighbors> filtered = index.searchAll(queries, Query.nearest(10).where(id -> id % 40 == 0));
        for (int i = 0; i < queries.size(); i += 7) {
            double[] distances = metric.distances(queries.row(i), rows);
            assertThat(LongStream.of(around.get(i).ids()).sorted().toArray())
                    .isEqualTo(LongStream.range(0, rows.size())
                            .filter(row -> distances[(int) row] <= radius)
                            .toArray());
            Neighbors expected = nearest(metric, allowed, queries.row(i)).without(-1, 10);
            assertThat(filtered.get(i).ids())
                    .isEqualTo(LongStream.of(expected.ids()).map(id -> 40 * id).toArray());
            assertThat(filtered.get(i).distances()).isEqualTo(expected.distances());
        }
    }

    /** The nearest rows, as many as the largest k, by insertion into a sorted list. */
    private static Neighbors nearest(Metric metric, Vectors rows, double[] query) {
        double[] distances = metric.distances(query, rows);
        int most = Math.min(KS.getLast(), rows.size());
        long[] ids = new long[most + 1];
        for (int row = 0; row < distances.length; row++) {
            int place = Math.min(row, most);
            for (; place > 0 && distances[(int) ids[place - 1]] > distances[row]; place--) {
                ids[place] = ids[place - 1];
            }
            ids[place] = row;
        }
        long[] kept = Arrays.copyOf(ids, most);
        return Neighbors.of(
                kept, Arrays.stream(kept).mapToDouble(id -> distances[(int) id]).toArray());
    }
}
