package dev.kith.exact;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.kith.Index;
import dev.kith.Method;
import dev.kith.Metric;
import dev.kith.Precision;
import dev.kith.Store;
import dev.kith.Vectors;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

/** Every kind of row and metric keeps its form and its answers through adds, removals, merges and files. */
class ChangedRowsTest {
    static Stream<Arguments> kinds() {
        SplittableRandom random = new SplittableRandom(1);
        Vectors bits = Vectors.of(random.ints(1500 * 21, 0, 2).asDoubleStream().toArray(), 21);
        Vectors normal = Cloud.STEEP.make(1500, 5, Precision.FLOAT, 1);
        return Stream.of(
                Arguments.of(Metric.HAMMING, bits.to(Precision.BIT)),
                Arguments.of(Metric.JACCARD, bits.to(Precision.UINT8)),
                Arguments.of(
                        Metric.COSINE,
                        SparseRowsTest.documents(1500, 1000, _ -> 1, 1).to(Precision.FLOAT)),
                Arguments.of(Metric.EUCLIDEAN, normal.to(Precision.BFLOAT16)),
                Arguments.of(Metric.MAHALANOBIS, normal),
                Arguments.of(
                        Metric.gower(new boolean[] {false, true, false, true, false, false}),
                        GowerTest.table(Cloud.NORMAL, 1500, 1)));
    }

    @ParameterizedTest
    @MethodSource("kinds")
    void aChangedIndexAnswersAsAFreshOne(Metric metric, Vectors rows, @TempDir Path folder) throws IOException {
        Index index = Index.builder().metric(metric).build(rows.slice(0, 700));
        assertThat(index.metric()).isEqualTo(metric.fit(rows.slice(0, 700)));
        index.add(rows.slice(700, 1400));
        for (int row = 1400; row < rows.size(); row++) {
            index.add(rows.row(row));
        }
        index.remove(LongStream.range(0, 100).toArray());
        Vectors queries = rows.slice(90, 110);
        Index fresh = Index.builder().metric(index.metric()).build(rows.slice(100, 1500), index.ids());
        for (int round = 0; round < 2; round++) {
            assertThat(index.searchAll(queries, 9)).isEqualTo(fresh.searchAll(queries, 9));
            assertThat(index.vectors()).hasToString(fresh.vectors().toString());
            assertThat(index.vector(1499)).isEqualTo(rows.row(1499));
            Reopened.check(index, queries, folder);
            index.compact();
        }
    }

    @ParameterizedTest
    @CsvSource({
        "FLOAT, 0.25, FLOAT",
        "FLOAT, 0.1, DOUBLE",
        "FLOAT, 16777217, DOUBLE",
        "FLOAT, 1700000100, DOUBLE",
        "FLOAT, 1e-50, DOUBLE",
        "UINT8, 255, UINT8",
        "UINT8, -1, FLOAT",
        "FLOAT16, 2049, FLOAT",
        "BIT, 1e300, DOUBLE"
    })
    void anIndexWidensOnlyToKeepAValue(Precision before, double value, Precision after) {
        Index index = Index.of(Vectors.of(new double[] {1}, 1).to(before));
        index.add(new double[] {value});
        assertThat(index.precision()).isEqualTo(after);
        assertThat(index.vector(1)).containsExactly(value);
    }

    @Test
    void aPrecisionThatWasAskedForOutlastsAddsAndFiles(@TempDir Path folder) throws IOException {
        Path file = folder.resolve("half.kith");
        Index.builder()
                .precision(Precision.FLOAT16)
                .build(Vectors.of(new double[] {2049}, 1))
                .save(file);
        try (Index index = Index.open(file)) {
            index.add(new double[] {0.1});
            assertThatIllegalArgumentException()
                    .isThrownBy(() -> index.add(new double[] {1e5}))
                    .withMessage("row 0, column 0: 100000.0 is beyond the range of FLOAT16");
            assertThat(index.precision()).isEqualTo(Precision.FLOAT16);
            assertThat(index.search(new double[] {0}, 5).distances()).containsExactly(0.0999755859375, 2048);
        }
    }

    @Test
    void aStoreRoundsAndRefusesBeforeItLogs(@TempDir Path folder) throws IOException {
        Path file = folder.resolve("bytes.kith");
        try (Store store = Store.builder().precision(Precision.INT8).open(file)) {
            store.put("a", new float[] {2.7f}, Map.of());
            assertThatIllegalArgumentException()
                    .isThrownBy(() -> store.put("b", new float[] {300}, Map.of()))
                    .withMessageContaining("'b'");
        }
        try (Index index = Index.open(file)) {
            assertThat(index.search(new double[] {0}, 5).distances()).containsExactly(3);
        }
    }

    @Test
    void whatCannotBeHeldIsRefusedAtOnce() {
        Vectors row = Vectors.of(new double[] {0, 1}, 2);
        Index empty = Index.builder().method(Method.kdTree()).build(Vectors.of(new float[0][]));
        for (Vectors rows : List.of(row.toSparse(), row.to(Precision.BIT))) {
            assertThatIllegalArgumentException()
                    .isThrownBy(() -> empty.add(rows))
                    .withMessageStartingWith("kd-tree");
        }
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Store.builder().metric(Metric.MAHALANOBIS).inMemory())
                .withMessageContaining("Metric.fit");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Index.builder()
                        .metric(Metric.gower(new boolean[] {true, false}))
                        .precision(Precision.FLOAT)
                        .build(row))
                .withMessageContaining("codes of categories");
    }
}
