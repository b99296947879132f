package dev.kith.exact;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kith.Index;
import dev.kith.Method;
import dev.kith.Metric;
import dev.kith.Precision;
import dev.kith.Query;
import dev.kith.SearchCost;
import dev.kith.Vectors;
import java.util.Arrays;
import java.util.Comparator;
import java.util.SplittableRandom;
import java.util.function.BiConsumer;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Ties, outliers and far queries must cost about what ordinary rows do, and grow no faster, by counted work. */
class CountedWorkTest {
    private static final int SMALL = 1500;
    private static final int QUERIES = 30;
    private static final Query FIVE = Query.nearest(5);

    /** A true distance costs about as much as looking at this many rows in a cheaper form. */
    private static final int VISITS_PER_DISTANCE = 10;

    @ParameterizedTest
    @CsvSource({"scan,24", "kd-tree,3", "ball-tree,3", "ivf,24", "pq,24"})
    void aMassOfEqualRows(String method, int dimensions) {
        assertOrdinary(method, Metric.EUCLIDEAN, dimensions, 3, (row, point) -> {
            if (row % 10 < 3) {
                Arrays.fill(point, 0.25);
            }
        });
    }

    /** Parallel rows tie only to within rounding, so each of the 25 distinct ones needs its true distance. */
    @ParameterizedTest
    @CsvSource({"scan,24", "kd-tree,3", "ball-tree,3", "ivf,24", "pq,24"})
    void aMassOfParallelRowsUnderCosine(String method, int dimensions) {
        assertOrdinary(method, Metric.COSINE, dimensions, 3, (row, point) -> {
            if (row % 10 < 3) {
                Arrays.fill(point, 1 + row / 10 % 25);
            }
        });
    }

    @ParameterizedTest
    @CsvSource({"scan,24", "kd-tree,3", "ball-tree,3", "ivf,24", "pq,24"})
    void oneHugeRow(String method, int dimensions) {
        assertOrdinary(method, Metric.EUCLIDEAN, dimensions, 1.5, (row, point) -> point[0] *= row == 777 ? 1e9 : 1);
    }

    /** Lists need more probes here: they say little about the one column that decides. */
    @ParameterizedTest
    @CsvSource({"scan,24,3", "kd-tree,3,3", "ball-tree,3,3", "ivf,24,4", "pq,24,4"})
    void farQueries(String method, int dimensions, double factor) {
        for (int size : new int[] {SMALL, 10 * SMALL}) {
            Vectors rows = normal(size, dimensions, 1, (_, _) -> {});
            Index index = Index.builder().method(Method.parse(method)).build(rows);
            Vectors far = normal(QUERIES, dimensions, 2, (query, point) -> point[query % dimensions] = 1e7);
            assertThat(work(index, far)).isLessThan(factor * work(index, normal(QUERIES, dimensions, 2, (_, _) -> {})));

            int found = 0;
            for (int query = 0; query < QUERIES; query++) {
                double[] point = far.row(query);
                double fifth = IntStream.range(0, size)
                        .mapToDouble(row -> Oracle.ALL.getFirst().distance(point, rows.row(row)))
                        .sorted()
                        .toArray()[4];
                found += (int) Arrays.stream(index.search(point, FIVE).distances())
                        .filter(distance -> distance <= fifth + 1e-7)
                        .count();
            }
            assertThat(found)
                    .isGreaterThanOrEqualTo(
                            method.equals("ivf") || method.equals("pq") ? 9 * 5 * QUERIES / 10 : 5 * QUERIES);
        }
    }

    @ParameterizedTest
    @CsvSource({"0.1,DOUBLE", "3,DOUBLE", "3,FLOAT"})
    void queriesAtTheAntipode(double spread, Precision precision) {
        for (int size : new int[] {SMALL, 10 * SMALL}) {
            Vectors rows = Vectors.generate(size, 2, precision, around(48, 11, spread, 1));
            Index index = Index.builder()
                    .metric(Metric.HAVERSINE)
                    .method(Method.kdTree())
                    .build(rows);
            Vectors opposite = Vectors.generate(QUERIES, 2, Precision.DOUBLE, around(-48, -169, spread, 2));
            assertThat(work(index, opposite))
                    .isLessThan(
                            3 * work(index, Vectors.generate(QUERIES, 2, Precision.DOUBLE, around(48, 11, spread, 2))));
        }
    }

    @ParameterizedTest
    @CsvSource({
        "haversine,1e-6,DOUBLE",
        "haversine,0.01,FLOAT",
        "haversine,8,DOUBLE",
        "cosine,1e-6,DOUBLE",
        "cosine,8,FLOAT"
    })
    void theFarSideOfTheSphereHasExactAnswers(String name, double spread, Precision precision) {
        Metric metric = Metric.parse(name);
        Vectors rows = Vectors.generate(SMALL, 2, precision, around(48, 11, spread, 1));
        Index index = Index.builder().metric(metric).method(Method.kdTree()).build(rows);
        Vectors opposite = Vectors.generate(
                QUERIES, 2, Precision.DOUBLE, around(-48, name.equals("cosine") ? -11 : -169, spread, 2));
        for (int query = 0; query < QUERIES; query++) {
            double[] distances = metric.distances(opposite.row(query), rows);
            long[] odd = IntStream.range(0, SMALL / 2)
                    .map(i -> 2 * i + 1)
                    .boxed()
                    .sorted(Comparator.comparingDouble(row -> distances[row]))
                    .mapToLong(row -> row)
                    .toArray();
            int k = 1 + 2 * query;
            Query amongOdd = Query.nearest(k).where(id -> id % 2 == 1);
            assertThat(index.search(opposite.row(query), amongOdd).ids()).isEqualTo(Arrays.copyOf(odd, k));
            Query within =
                    Query.within(distances[(int) odd[k - 1]]).limit(k + 1).where(id -> id % 2 == 1);
            assertThat(index.search(opposite.row(query), within).ids()).startsWith(Arrays.copyOf(odd, k));
        }
    }

    private static Vectors.RowSource around(double latitude, double longitude, double spread, long seed) {
        SplittableRandom random = new SplittableRandom(seed);
        return (_, point) -> {
            point[0] = latitude + spread * random.nextGaussian();
            point[1] = longitude + spread * random.nextGaussian();
        };
    }

    private static void assertOrdinary(
            String method, Metric metric, int dimensions, double factor, BiConsumer<Integer, double[]> change) {
        Index.Builder builder = Index.builder().method(Method.parse(method)).metric(metric);
        for (int size : new int[] {SMALL, 10 * SMALL}) {
            double usual = work(
                    builder.build(normal(size, dimensions, 1, (_, _) -> {})),
                    normal(QUERIES, dimensions, 2, (_, _) -> {}));
            assertThat(work(builder.build(normal(size, dimensions, 1, change)), normal(QUERIES, dimensions, 2, change)))
                    .isLessThan(factor * usual);
        }
    }

    private static double work(Index index, Vectors queries) {
        SearchCost cost = index.cost(queries, FIVE);
        return cost.rowsVisited() + VISITS_PER_DISTANCE * cost.trueDistances();
    }

    private static Vectors normal(int size, int dimensions, long seed, BiConsumer<Integer, double[]> change) {
        SplittableRandom random = new SplittableRandom(seed);
        return Vectors.generate(size, dimensions, Precision.DOUBLE, (row, point) -> {
            Arrays.setAll(point, _ -> random.nextGaussian());
            change.accept(row, point);
        });
    }
}
