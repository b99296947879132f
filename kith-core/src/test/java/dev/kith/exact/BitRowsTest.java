package dev.kith.exact;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.kith.Index;
import dev.kith.Method;
import dev.kith.Metric;
import dev.kith.Precision;
import dev.kith.Query;
import dev.kith.Vectors;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

@Tag("kernels")
class BitRowsTest {
    private static final List<Metric> METRICS = List.of(Metric.HAMMING, Metric.JACCARD);

    @Test
    void bitsArePackedAsByNumpyAndPaddingIsIgnored() {
        Vectors rows = Vectors.of(new byte[] {(byte) 0b1000_0001, (byte) 0b0111_1111}, 10, Precision.BIT);
        double[] point = {1, 0, 0, 0, 0, 0, 0, 1, 0, 1};
        assertThat(rows.row(0)).isEqualTo(point);
        assertThat(Metric.HAMMING.distances(point, rows)).containsExactly(0);
        assertThat(Metric.JACCARD.distances(point, rows)).containsExactly(0);
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 9, 64, 100, 256})
    void distancesAreCountsOfColumns(int dimensions) {
        Vectors rows = random(30, dimensions, 0.3, 1);
        double[] query = random(1, dimensions, 0.3, 2).row(0);
        for (Vectors stored : List.of(rows, rows.to(Precision.DOUBLE), rows.toSparse())) {
            for (int row = 0; row < rows.size(); row++) {
                double[] point = rows.row(row);
                double both = IntStream.range(0, dimensions)
                        .filter(i -> point[i] + query[i] == 2)
                        .count();
                double either = IntStream.range(0, dimensions)
                        .filter(i -> point[i] + query[i] > 0)
                        .count();
                assertThat(Metric.HAMMING.distances(query, stored)[row]).isEqualTo(either - both);
                assertThat(Metric.JACCARD.distances(query, stored)[row])
                        .isCloseTo(either == 0 ? 0 : 1 - both / either, within(1e-15));
            }
        }
    }

    /** The queries take from one to four rounds of adders, and count their ones or their zeros. */
    @ParameterizedTest
    @CsvSource({"3,0.5", "16,0.3", "100,0.02", "256,0.5", "300,0.9", "2500,0.5"})
    void searchesGiveTheSortedRows(int dimensions, double density) {
        Vectors rows = random(dimensions > 1000 ? 600 : 2100, dimensions, density, 1);
        for (Metric metric : METRICS) {
            ContractTest.check(metric, rows, random(4, dimensions, density, 2), List.of(Method.auto()));
        }
    }

    @Test
    void otherValuesEncodingsAndMethodsGiveTheSortedRows() {
        Vectors rows = random(1100, 24, 0.4, 1);
        Vectors queries = Cloud.GRID.make(4, 24, Precision.DOUBLE, 2);
        for (Metric metric : METRICS) {
            ContractTest.check(metric, rows, queries, List.of(Method.scan(), Method.ballTree()));
            ContractTest.check(metric, rows.to(Precision.FLOAT), queries, List.of(Method.scan()));
            ContractTest.check(metric, Cloud.GRID.make(1100, 24, Precision.DOUBLE, 3), queries, List.of(Method.scan()));
        }
    }

    @Test
    void fewRowsAreScoredEvenWhereManyTie() {
        Vectors queries = random(10, 64, 0.5, 2);
        for (Metric metric : METRICS) {
            for (double density : List.of(0.5, 0.01)) {
                Index index = Index.builder().metric(metric).build(random(30_000, 64, density, 1));
                assertThat(index.cost(queries, Query.nearest(10)).trueDistances())
                        .isLessThan(2000);
            }
        }
    }

    @Test
    void savedBitsStayBits(@TempDir Path folder) throws IOException {
        Vectors rows = random(2048, 256, 0.5, 1);
        for (Metric metric : METRICS) {
            long size = Reopened.check(Index.builder().metric(metric).build(rows), rows.slice(0, 5), folder);
            assertThat(size).isLessThan(3 * rows.segment().byteSize());
        }
    }

    private static Vectors random(int size, int dimensions, double density, long seed) {
        SplittableRandom random = new SplittableRandom(seed);
        return Vectors.generate(
                size,
                dimensions,
                Precision.BIT,
                (_, point) -> Arrays.setAll(point, _ -> random.nextDouble() < density ? 1 : 0));
    }
}
