package dev.kith.internal.engine;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kith.Index;
import dev.kith.Method;
import dev.kith.Metric;
import dev.kith.Neighbors;
import dev.kith.Query;
import dev.kith.Vectors;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.LongPredicate;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** An index over rows that mostly repeat answers as one over all of them would. */
class CopiesTest {
    /** 81 distinct rows of whole numbers, so that groups of copies also tie with each other. */
    private static final double[][] ROWS = grid(4000, 1);

    private static final double[][] QUERIES = grid(40, 2);

    @ParameterizedTest
    @ValueSource(ints = {1, 10, 300})
    void tiesGoToTheLowestAllowedIds(int k) {
        Index index = Index.builder().method(Method.scan()).build(Vectors.of(ROWS));
        for (LongPredicate allowed :
                List.<LongPredicate>of(_ -> true, id -> id % 3 == 0, id -> id * id % 97 < 2 || id > 3990)) {
            Query query = Query.nearest(k).where(allowed);
            List<Neighbors> batch = index.searchAll(Vectors.of(QUERIES), query);
            for (int i = 0; i < QUERIES.length; i++) {
                assertThat(batch.get(i).ids()).isEqualTo(nearest(QUERIES[i], k, allowed));
                assertThat(index.search(QUERIES[i], query)).isEqualTo(batch.get(i));
            }
        }
    }

    @Test
    void countsRadiiAndBoxesTakeEveryCopy() {
        Index index = Index.builder().method(Method.scan()).build(Vectors.of(ROWS));
        double[] point = QUERIES[0];
        long[] within = IntStream.range(0, ROWS.length)
                .filter(row -> square(point, ROWS[row]) <= 1)
                .asLongStream()
                .toArray();
        assertThat(index.search(point, Query.within(1)).ids()).containsExactlyInAnyOrder(within);
        assertThat(index.count(point, Query.within(1))).isEqualTo(within.length);
        assertThat(index.count(point, Query.within(1).where(id -> id % 2 == 0)))
                .isEqualTo(Arrays.stream(within).filter(id -> id % 2 == 0).count());
        assertThat(index.inBox(point, point))
                .containsExactlyInAnyOrder(Arrays.stream(within)
                        .filter(id -> square(point, ROWS[(int) id]) == 0)
                        .toArray());
    }

    @ParameterizedTest
    @ValueSource(strings = {"scan", "kd-tree", "ivf", "pq", "hnsw"})
    void aSavedIndexKeepsEveryRow(String method, @TempDir Path folder) throws IOException {
        Index built = Index.builder()
                .method(Method.parse(method))
                .metric(Metric.COSINE)
                .build(Vectors.of(ROWS));
        built.save(folder.resolve("copies.kith"));
        try (Index opened = Index.open(folder.resolve("copies.kith"))) {
            assertThat(opened.size()).isEqualTo(ROWS.length);
            for (int id = 0; id < ROWS.length; id += 37) {
                assertThat(opened.vector(id)).isEqualTo(ROWS[id]);
            }
            assertThat(opened.searchAll(Vectors.of(QUERIES), 70)).isEqualTo(built.searchAll(Vectors.of(QUERIES), 70));
        }
    }

    private static long[] nearest(double[] point, int k, LongPredicate allowed) {
        return IntStream.range(0, ROWS.length)
                .filter(allowed::test)
                .boxed()
                .sorted(Comparator.comparingDouble(row -> square(point, ROWS[row])))
                .limit(k)
                .mapToLong(row -> row)
                .toArray();
    }

    private static double square(double[] left, double[] right) {
        return IntStream.range(0, left.length)
                .mapToDouble(i -> (left[i] - right[i]) * (left[i] - right[i]))
                .sum();
    }

    private static double[][] grid(int size, long seed) {
        SplittableRandom random = new SplittableRandom(seed);
        double[][] rows = new double[size][];
        Arrays.setAll(rows, _ -> random.ints(4, 0, 3).asDoubleStream().toArray());
        return rows;
    }
}
