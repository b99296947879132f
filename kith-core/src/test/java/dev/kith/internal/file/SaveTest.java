package dev.kith.internal.file;

import static dev.kith.internal.segment.EveryMethod.Data.gaussian;
import static dev.kith.internal.segment.EveryMethod.Data.line;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.kith.Index;
import dev.kith.KithFile;
import dev.kith.Method;
import dev.kith.Metric;
import dev.kith.Neighbors;
import dev.kith.Query;
import dev.kith.Vectors;
import dev.kith.internal.segment.EveryMethod;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.stream.LongStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SaveTest {
    private static final Vectors QUERIES = gaussian(20, 16, 1);

    private Path path;

    @BeforeEach
    void name(@TempDir Path directory) {
        path = directory.resolve("index.kith");
    }

    @EveryMethod
    void threadsDoNotChangeTheFile(Method method) throws IOException {
        Index.Builder builder = Index.builder().method(method);
        builder.threads(1).build(gaussian(5000, 16, 0)).save(path);
        byte[] first = Files.readAllBytes(path);
        for (int threads : new int[] {2, 8}) {
            builder.threads(threads).build(gaussian(5000, 16, 0)).save(path);
            assertThat(path).hasBinaryContent(first);
        }
    }

    @EveryMethod
    void anOpenedIndexIsTheSameIndex(Method method) throws IOException {
        Index built = Index.builder()
                .method(method)
                .metric(Metric.COSINE)
                .seed(5)
                .targetRecall(0.9)
                .sampleQueries(gaussian(200, 16, 2))
                .build(gaussian(1500, 16, 0));
        built.remove(3, 1499);
        built.save(path);
        try (Index opened = Index.open(path)) {
            for (int round = 0; round < 2; round++) {
                assertThat(opened.toString()).isEqualTo(built.toString());
                assertThat(opened.recall()).isPresent().isEqualTo(built.recall());
                assertThat(opened.targetRecall()).hasValue(0.9);
                assertThat(opened.searchAll(QUERIES, 10)).isEqualTo(built.searchAll(QUERIES, 10));
                assertThat(opened.add(gaussian(400, 16, 3))).isEqualTo(built.add(gaussian(400, 16, 3)));
            }
        }
    }

    @EveryMethod
    void anEmptyIndexKeepsItsMethodAndColumns(Method method) throws IOException {
        Index empty = Index.builder().method(method).build(gaussian(0, 16, 0));
        empty.save(path);
        try (Index opened = Index.open(path)) {
            assertThat(opened.dimensions()).isEqualTo(16);
            assertThat(opened.method()).isEqualTo(empty.method());
            assertThat(opened.search(new double[16], 3)).isEmpty();
        }
    }

    @EveryMethod
    void resultsOutliveTheIndexAndNothingElseDoes(Method method) throws IOException {
        long[] ids = LongStream.range(0, 300).map(id -> id * id).toArray();
        Index built = Index.builder().method(method).build(gaussian(300, 16, 0), ids);
        built.save(path);
        Index opened = Index.open(path);
        List<Neighbors> batch = opened.searchAll(QUERIES, 5);
        List<Neighbors> graph = opened.searchSelf(2);
        Neighbors one = opened.search(QUERIES.row(0), Query.within(5));
        opened.close();
        opened.close();
        assertThat(batch).isEqualTo(built.searchAll(QUERIES, 5));
        assertThat(graph).isEqualTo(built.searchSelf(2));
        assertThat(one).isEqualTo(built.search(QUERIES.row(0), Query.within(5)));
        assertThatThrownBy(() -> opened.search(QUERIES.row(0), 1)).hasMessage("the index is closed");
        assertThatThrownBy(() -> opened.remove(0)).hasMessage("the index is closed");
        assertThatThrownBy(() -> opened.save(path)).hasMessage("the index is closed");
    }

    @EveryMethod
    void closingUnderASearchIsAnException(Method method) throws Exception {
        Index.builder().method(method).build(gaussian(2000, 16, 0)).save(path);
        Index opened = Index.open(path);
        CountDownLatch searching = new CountDownLatch(3);
        CompletableFuture<?> reader = CompletableFuture.runAsync(() -> {
            while (!opened.searchAll(QUERIES, 5).isEmpty()) {
                searching.countDown();
            }
        });
        searching.await();
        opened.close();
        assertThatThrownBy(reader::join).hasCauseInstanceOf(IllegalStateException.class);
    }

    @Test
    void savingOverAMappedFileLeavesItsReadersAlone() throws IOException {
        line(Method.scan(), 1, 2, 3).save(path);
        try (Index old = Index.open(path)) {
            line(Method.scan(), 9).save(path);
            assertThat(old.search(new double[] {0}, 5).distances()).containsExactly(1, 2, 3);
        }
    }

    @Test
    void yourOwnDistanceMustBePassedInAgain() throws IOException {
        Metric squared = Metric.custom("cosine", (a, b) -> (a[0] - b[0]) * (a[0] - b[0]));
        Index.builder()
                .metric(squared)
                .build(Vectors.of(new double[] {0, 1}, 1))
                .save(path);
        assertThatThrownBy(() -> Index.open(path)).hasMessageContaining("own distance, custom:cosine");
        assertThatThrownBy(() -> Index.open(path, Metric.COSINE)).hasMessageContaining("not cosine");
        Index.update(path, squared, index -> index.add(new double[] {2}));
        try (Index opened = Index.open(path, squared)) {
            assertThat(opened.search(new double[] {2}, 3).distances()).containsExactly(0, 1, 4);
        }
    }

    @Test
    void ownSectionsStayWithTheIndex() throws IOException {
        KithFile.create(KithFile.INDEX)
                .put(line(Method.auto(), 1, 2))
                .put("table/names", "größe")
                .put("empty", "")
                .put("numbers", MemorySegment.ofArray(new int[] {4, 5}))
                .save(path);
        try (Index opened = Index.open(path)) {
            opened.remove(0);
            opened.save(path);
        }
        try (KithFile file = KithFile.open(path)) {
            file.index().put(1, new double[] {3});
            file.index().save(path);
        }
        KithFile.update(path, file -> file.remove("empty"));
        try (KithFile file = KithFile.open(path)) {
            assertThat(file.names()).containsExactly("numbers", "table/names");
            assertThat(file.text("table/names")).isEqualTo("größe");
            assertThat(file.segment("numbers").toArray(ValueLayout.JAVA_INT)).containsExactly(4, 5);
            assertThat(file.index().ids()).containsExactly(1);
            assertThatThrownBy(() -> file.put("index/state", "")).isInstanceOf(IllegalArgumentException.class);
        }
    }

    @Test
    void aFileTellsItsKind() throws IOException {
        KithFile.create("model").save(path);
        assertThat(KithFile.kindOf(path)).contains("model");
        assertThatThrownBy(() -> Index.open(path)).hasMessage(path + " is a model file, not an index");
        Files.writeString(path, "x,y\n1,2\n");
        assertThat(KithFile.kindOf(path)).isEmpty();
        assertThatThrownBy(() -> Index.open(path)).hasMessageStartingWith(path + " is not a Kith file");
    }

    @Test
    void aStreamCarriesTheSameBytesAndStopsAfterThem() throws IOException {
        Index built = Index.builder().method(Method.scan()).build(gaussian(300_000, 16, 0));
        built.save(path);
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        KithFile.create(KithFile.INDEX).put(built).write(out);
        assertThat(path).hasBinaryContent(out.toByteArray());
        out.write(42);
        ByteArrayInputStream in = new ByteArrayInputStream(out.toByteArray());
        assertThat(KithFile.read(in).index().searchAll(QUERIES, 3)).isEqualTo(built.searchAll(QUERIES, 3));
        assertThat(in.readAllBytes()).containsExactly(42);
    }
}
