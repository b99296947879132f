package dev.kith.exact;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kith.Index;
import dev.kith.Method;
import dev.kith.Metric;
import dev.kith.Neighbors;
import dev.kith.Precision;
import dev.kith.Query;
import dev.kith.SearchCost;
import dev.kith.Vectors;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Under cosine, three rows in ten share one of two directions, each at a length of its own. */
class ParallelRowsTest {
    @ParameterizedTest
    @CsvSource({"kd-tree,3,DOUBLE", "ball-tree,3,FLOAT", "scan,20,FLOAT"})
    void tiesGoToTheLowestAllowedRows(Method method, int dimensions, Precision precision) {
        Vectors rows = rows(600, dimensions, precision, 3);
        Index index = Index.builder().metric(Metric.COSINE).method(method).build(rows);
        List<Neighbors> found = index.searchAll(rows, Query.nearest(4).where(id -> id % 4 != 1));
        for (int query = 0; query < rows.size(); query++) {
            double[] distances = Metric.COSINE.distances(rows.row(query), rows);
            assertThat(found.get(query).ids())
                    .containsExactly(IntStream.range(0, rows.size())
                            .filter(row -> row % 4 != 1)
                            .boxed()
                            .sorted(Comparator.comparingDouble(row -> distances[row]))
                            .limit(4)
                            .mapToLong(row -> row)
                            .toArray());
        }
    }

    @ParameterizedTest
    @CsvSource({
        "kd-tree,3,1000",
        "kd-tree,3,10000",
        "ball-tree,3,1000",
        "ball-tree,3,10000",
        "ivf,8,3000",
        "hnsw,8,3000"
    })
    void theyCostAboutWhatOthersDo(Method method, int dimensions, int size) {
        assertThat(work(method, rows(size, dimensions, Precision.DOUBLE, 3)))
                .isLessThan(3 * work(method, rows(size, dimensions, Precision.DOUBLE, 0)));
    }

    private static double work(Method method, Vectors rows) {
        SearchCost cost =
                Index.builder().metric(Metric.COSINE).method(method).build(rows).cost(rows, Query.nearest(5));
        return cost.rowsVisited() + 10 * cost.trueDistances();
    }

    private static Vectors rows(int size, int dimensions, Precision precision, int parallelInTen) {
        SplittableRandom random = new SplittableRandom(1);
        return Vectors.generate(size, dimensions, precision, (row, point) -> {
            double length = 1 + random.nextDouble();
            Arrays.setAll(point, i -> row % 10 < parallelInTen ? length * (1 + row % 2 * i) : random.nextGaussian());
        });
    }
}
