package dev.kith.internal.plan;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kith.Filter;
import dev.kith.Index;
import dev.kith.Method;
import dev.kith.Metric;
import dev.kith.Neighbors;
import dev.kith.Query;
import dev.kith.Store;
import dev.kith.Vectors;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** Under a recall target, the newest rows and those that a filter lists are searched through sketches. */
@Tag("kernels")
class SketchTest {
    private static final int COLUMNS = 96;
    private static final int OLD = 3000;
    private static final int SIZE = 3580;
    private static final int K = 5;

    static Stream<Arguments> cases() {
        double[][] cloud = Samples.cloud(SIZE + 100, COLUMNS, 0);
        SplittableRandom random = new SplittableRandom(0);
        double[][] counts = new double[SIZE + 100][COLUMNS];
        for (double[] row : counts) {
            random.ints(4, 0, COLUMNS).forEach(column -> row[column] += random.nextDouble());
        }
        return Stream.of(
                Arguments.of("cloud", Metric.EUCLIDEAN, cloud),
                Arguments.of("mostly zeros", Metric.COSINE, counts),
                Arguments.of("uneven lengths", Metric.DOT, Samples.scaled(cloud, _ -> Math.exp(random.nextGaussian()))),
                Arguments.of("huge", Metric.EUCLIDEAN, Samples.scaled(cloud, row -> row % 500 == 0 ? 1e140 : 1e60)),
                Arguments.of("new rows far from the old", Metric.EUCLIDEAN, shifted(cloud)));
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("cases")
    void sketchesKeepTheTarget(String name, Metric metric, double[][] all) {
        double[][] rows = Arrays.copyOf(all, SIZE);
        double[][] queries = Arrays.copyOfRange(all, SIZE, all.length);
        Index index = grown(metric, rows);
        double[][] truth = Samples.truth(metric, rows, queries, _ -> true);
        double[][] distances = Samples.distances(metric, rows, queries);

        List<Neighbors> found = index.searchAll(Vectors.of(queries), K);

        int wanted = 0;
        int got = 0;
        for (int query = 0; query < queries.length; query++) {
            assertThat(found.get(query)).isEqualTo(index.search(queries[query], K));
            for (int row = OLD; row < SIZE; row++) {
                wanted += distances[query][row] <= truth[query][K - 1] ? 1 : 0;
            }
            for (long id : found.get(query).ids()) {
                got += id >= OLD && distances[query][(int) id] <= truth[query][K - 1] ? 1 : 0;
            }
        }
        assertThat(wanted).isGreaterThan(40);
        assertThat(got).isGreaterThanOrEqualTo((int) (0.95 * wanted));

        var _ = Store.of(index, id -> "k" + id, id -> Map.of("part", id % 6));
        Query filtered = Query.nearest(K).where(Filter.eq("part", 1));
        List<Neighbors> passing =
                Stream.of(queries).map(query -> index.search(query, filtered)).toList();
        assertThat(passing).allMatch(near -> near.size() == K && near.stream().allMatch(hit -> hit.id() % 6 == 1));
        assertThat(Samples.recall(passing, Samples.truth(metric, rows, queries, id -> id % 6 == 1), K))
                .isGreaterThanOrEqualTo(0.95);
    }

    @Test
    void aNewRowIsFoundAtOnceAndARemovedOneNever() {
        double[][] rows = Samples.cloud(SIZE, COLUMNS, 0);
        Index index = grown(Metric.EUCLIDEAN, rows);
        for (int row = OLD; row < SIZE; row += 3) {
            assertThat(index.search(rows[row], 1).id(0)).isEqualTo(row);
            assertThat(index.count(rows[row], Query.within(0))).isOne();
            index.remove(row);
            assertThat(index.search(rows[row], K).ids()).hasSize(K).doesNotContain(row);
        }
    }

    @Test
    void fewOfTheNewRowsAreConsidered() {
        Index index = grown(Metric.EUCLIDEAN, Samples.cloud(SIZE, COLUMNS, 0));

        AtomicInteger asked = new AtomicInteger();
        double[][] queries = Samples.cloud(50, COLUMNS, 1);
        for (double[] query : queries) {
            var _ = index.search(query, Query.nearest(K).where(id -> id < OLD || asked.incrementAndGet() > 0));
        }
        assertThat(asked.get() / queries.length).isBetween(1, (SIZE - OLD) / 20);
    }

    /** The new rows end up in two small segments and the buffer. */
    private static Index grown(Metric metric, double[][] rows) {
        Index index = Index.builder()
                .metric(metric)
                .method(Method.hnsw())
                .targetRecall(0.95)
                .build(Vectors.of(Arrays.copyOf(rows, OLD)));
        index.add(Vectors.of(Arrays.copyOfRange(rows, OLD, SIZE - 100)));
        for (int row = SIZE - 100; row < SIZE; row++) {
            index.add(rows[row]);
        }
        return index;
    }

    private static double[][] shifted(double[][] rows) {
        double[][] shifted = rows.clone();
        for (int row = OLD; row < rows.length; row++) {
            shifted[row] = Arrays.stream(rows[row]).map(value -> value + 30).toArray();
        }
        return shifted;
    }
}
