package dev.kith.exact;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.kith.Index;
import dev.kith.Method;
import dev.kith.Neighbors;
import dev.kith.Precision;
import dev.kith.Query;
import dev.kith.Vectors;
import dev.kith.internal.kernel.Simd;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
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
    void threadsShareTheChange() {
        try (Index index = build(300)) {
            assertThat(IntStream.range(0, QUERIES.size()).parallel().mapToObj(i -> index.search(QUERIES.row(i), 5)))
                    .isEqualTo(EXPECTED);
        }
    }

    private static void checkSingleQueries(Index index) {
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
