package dev.kith.exact;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.kith.Index;
import dev.kith.Method;
import dev.kith.Metric;
import dev.kith.Neighbors;
import dev.kith.Precision;
import dev.kith.Query;
import dev.kith.Vectors;
import dev.kith.internal.kernel.Simd;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The scan of a stated job codes its rows only when the searches turn out to need that. */
class DeferredScanTest {
    private static final Vectors ROWS = Cloud.NORMAL.make(3000, 80, Precision.FLOAT, 1);
    private static final Vectors QUERIES = Cloud.NORMAL.make(200, 80, Precision.FLOAT, 2);
    private static final List<Neighbors> EXPECTED = build(1).searchAll(QUERIES, 5);

    @TempDir
    Path folder;

    @ParameterizedTest
    @ValueSource(longs = {300, 100_000})
    void singleQueriesEarnTheCodes(long expectedQueries) throws IOException {
        assumeTrue(Simd.ENABLED, "without vectors, so small a scan has no codes");
        Path file = folder.resolve("index.kith");
        try (Index built = build(expectedQueries)) {
            built.save(file);
            checkSingleQueries(built);
        }
        assertThat(Files.size(file)).isLessThan(ROWS.segment().byteSize() * 9 / 8);
        try (Index opened = Index.open(file)) {
            checkSingleQueries(opened);
        }
    }

    @Test
    void anInterruptedThreadStillGetsSingleAnswers() {
        try (Index index = build(300)) {
            Thread.currentThread().interrupt();
            for (int i = 0; i < QUERIES.size(); i++) {
                assertThat(index.search(QUERIES.row(i), 5)).isEqualTo(EXPECTED.get(i));
            }
        } finally {
            assertThat(Thread.interrupted()).isTrue();
        }
    }

    @ParameterizedTest
    @ValueSource(longs = {300, Long.MAX_VALUE})
    void longRowsAmongCopiesAreFoundAgainInAFile(long expectedQueries) throws IOException {
        Vectors rows = Vectors.generate(ROWS.size(), ROWS.dimensions(), Precision.FLOAT, (row, point) -> {
            double length = row < 1000 ? 0 : row % 1000 == 999 ? 1000 : 1;
            Arrays.setAll(point, column -> length == 0 ? 0 : length * ROWS.get(row, column));
        });
        Index.Builder builder = Index.builder().metric(Metric.DOT);
        List<Neighbors> expected = builder.expectedQueries(1).build(rows).searchAll(QUERIES, 5);
        Path file = folder.resolve("index.kith");
        builder.expectedQueries(expectedQueries).build(rows).save(file);
        try (Index opened = Index.open(file)) {
            for (int i = 0; i < QUERIES.size(); i++) {
                double[] distances = Metric.DOT.distances(QUERIES.row(i), rows);
                assertThat(opened.search(QUERIES.row(i), 5).distances())
                        .containsExactly(
                                Arrays.stream(distances).sorted().limit(5).toArray());
            }
            assertThat(opened.searchAll(QUERIES, 5)).isEqualTo(expected);
        }
    }

    @Test
    void threadsShareTheChange() {
        try (Index index = build(300)) {
            assertThat(IntStream.range(0, QUERIES.size()).parallel().mapToObj(i -> index.search(QUERIES.row(i), 5)))
                    .isEqualTo(EXPECTED);
        }
    }

    private static void checkSingleQueries(Index index) {
        index.setThreads(1);
        assertThat(index.searchAll(QUERIES, 5)).isEqualTo(EXPECTED);
        assertThat(scoredByOneQuery(index)).isEqualTo(ROWS.size());
        for (int i = 0; i < QUERIES.size(); i++) {
            assertThat(index.search(QUERIES.row(i), 5)).isEqualTo(EXPECTED.get(i));
        }
        assertThat(scoredByOneQuery(index)).isLessThan(ROWS.size() / 20.0);
        assertThat(index.searchAll(QUERIES, 5)).isEqualTo(EXPECTED);
    }

    private static double scoredByOneQuery(Index index) {
        return index.cost(QUERIES.slice(0, 1), Query.nearest(5)).trueDistances();
    }

    private static Index build(long expectedQueries) {
        return Index.builder()
                .method(Method.scan())
                .expectedQueries(expectedQueries)
                .build(ROWS);
    }
}
