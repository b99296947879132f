package dev.kith.internal.plan;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kith.Index;
import dev.kith.Method;
import dev.kith.Precision;
import dev.kith.Vectors;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.SplittableRandom;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Seen from near their centre, rows of about one length are all about equally far. */
class ShortQueryTest {
    @ParameterizedTest
    @ValueSource(strings = {"ivf", "pq"})
    void listsAnswerItExactlyUnderATarget(String method, @TempDir Path folder) throws IOException {
        Vectors rows = clusters(5000, 1);
        Vectors queries = clusters(20, 0.05);
        Path file = folder.resolve("lists.kith");
        Index.builder()
                .method(Method.parse(method))
                .targetRecall(0.8)
                .build(rows)
                .save(file);
        try (Index index = Index.open(file);
                Index exact = Index.builder().expectedQueries(1).build(rows)) {
            assertThat(index.method().name()).isEqualTo(method);
            assertThat(index.searchAll(queries, 10)).isEqualTo(exact.searchAll(queries, 10));
            assertThat(index.search(queries.row(0), 10)).isEqualTo(exact.search(queries.row(0), 10));
        }
    }

    private static Vectors clusters(int size, double length) {
        SplittableRandom random = new SplittableRandom(size);
        return Vectors.generate(size, 32, Precision.FLOAT, (row, point) -> {
            SplittableRandom centre = new SplittableRandom(row % 50);
            Arrays.setAll(point, _ -> length * ((centre.nextBoolean() ? 1 : -1) + 0.1 * random.nextGaussian()));
        });
    }
}
