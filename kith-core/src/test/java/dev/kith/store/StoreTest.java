package dev.kith.store;

import static dev.kith.internal.segment.EveryMethod.Data.gaussian;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.kith.Filter;
import dev.kith.Hit;
import dev.kith.Index;
import dev.kith.KithFile;
import dev.kith.Method;
import dev.kith.Metric;
import dev.kith.Neighbors;
import dev.kith.Query;
import dev.kith.Store;
import dev.kith.Vectors;
import dev.kith.internal.store.StoredTexts;
import java.io.IOException;
import java.lang.foreign.MemorySegment;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

class StoreTest {
    private static final float[] ORIGIN = {0};

    private Path path;

    @BeforeEach
    void name(@TempDir Path directory) {
        path = directory.resolve("store.kith");
    }

    @Test
    void keysAndAttributesComeBackAsTheyWereGivenAndSettingsStay() throws IOException {
        Map<String, Object> attributes = Map.of(
                "text",
                "größe 😀".repeat(40),
                "",
                "",
                "int",
                7,
                "long",
                7L,
                "float",
                0.1f,
                "double",
                -0.1,
                "flag",
                true,
                "at",
                Instant.parse("1960-05-01T12:00:00.000000001Z"),
                "tags",
                List.of("a", ""));
        try (Store store = Store.builder().metric(Metric.MANHATTAN).open(path)) {
            assertThat(store.search(new float[] {1, 2, 3}, 1)).isEmpty();
            store.put("007", new float[] {1, 1}, attributes);
            store.put("7", new float[] {2, 2});
        }
        assertThatThrownBy(() -> Store.builder().metric(Metric.COSINE).open(path))
                .hasMessageContaining("manhattan, not cosine");
        try (Store store = Store.open(path)) {
            assertThat(store.search(new float[2], 5)).hasToString("[007 at 2.0, 7 at 4.0]");
            assertThat(store.get("007").orElseThrow().attributes()).isEqualTo(attributes);
            assertThat(store.get("0")).isEmpty();
            assertThat(store.remove("7")).isTrue();
            assertThat(store.remove("7")).isFalse();
        }
    }

    @Test
    void aChangeWithOneBadStepChangesNothing() throws IOException {
        try (Store store = Store.open(path)) {
            store.put("a", ORIGIN);
            assertThatIllegalArgumentException()
                    .isThrownBy(() -> store.change(batch -> batch.remove("a").put("b", new float[2])))
                    .withMessage("the vector of 'b' has 2 columns, but the store has 1");
            assertThatIllegalArgumentException()
                    .isThrownBy(() -> store.change(batch -> batch.clear().put("b", new float[] {Float.NaN})))
                    .withMessageContainingAll("'b'", "column 0", "NaN");
            for (Object bad : List.of(Double.NaN, Map.of(), List.of(1), "\ud800")) {
                assertThatIllegalArgumentException()
                        .isThrownBy(() -> store.put("b", ORIGIN, Map.of("odd", bad)))
                        .withMessageContaining("'odd'");
            }
            assertThat(store.keys()).containsExactly("a");
            try (Store reader = Store.openReadOnly(path)) {
                assertThatThrownBy(() -> reader.remove("a")).hasMessageContaining("read-only");
            }
        }
    }

    @Test
    void anIndexFileIsAStoreWhoseRowsGoByTheirIds() throws IOException {
        Index.of(Vectors.of(new double[] {0, 1}, 1)).save(path);
        try (Store store = Store.open(path)) {
            store.put("1", new float[] {5}, Map.of("moved", true));
            store.put("new", new float[] {3});
        }
        Index.update(path, index -> index.put(1, new double[] {2}));
        try (Store store = Store.openReadOnly(path)) {
            assertThat(store.search(ORIGIN, 5)).hasToString("[0 at 0.0, 1 at 2.0, new at 3.0]");
            assertThat(store.keys(Filter.eq("moved", true))).containsExactly("1");
        }
    }

    @Test
    void aFormat1TableMayListARowOfTheLibraryUnderAnotherRowsKey() throws IOException {
        KithFile.create(KithFile.INDEX)
                .put(Index.of(Vectors.of(new double[] {0, 1, 2}, 1)))
                .put("table/rows", MemorySegment.ofArray(new long[] {0, 1, 2}))
                .put("table/ids", StoredTexts.encode(List.of("1", "2", "2")))
                .save(path);
        try (Store store = Store.openReadOnly(path)) {
            assertThat(store.search(ORIGIN, 3)).hasToString("[1 at 0.0, 2 at 1.0, 2 at 2.0]");
        }
    }

    @Test
    void distinctValuesAndPagesRepeatNothing() {
        try (Store store = Store.builder().inMemory()) {
            // One document has nearly all of the nearest rows, and rows tie in threes.
            store.change(batch -> IntStream.range(0, 600)
                    .forEach(i ->
                            batch.put("k" + i, new float[] {Math.floorDiv(i, 3)}, Map.of("doc", i < 500 ? 0 : i % 7))));
            Query distinct = Query.nearest(3).distinctBy("doc");

            assertThat(keys(store.search(ORIGIN, distinct))).containsExactly("k0", "k500", "k501");
            assertThat(keys(pages(store, distinct)))
                    .containsExactly("k0", "k500", "k501", "k502", "k503", "k505", "k506");
            assertThat(pages(store, Query.nearest(50))).isEqualTo(store.search(ORIGIN, 600));
        }
    }

    @Test
    void marginalRelevancePassesOverNearCopies() {
        try (Store store = Store.builder().inMemory()) {
            store.change(batch -> batch.put("near", new float[] {1})
                    .put("copy", new float[] {1.1f})
                    .put("other", new float[] {-2}));

            assertThat(keys(store.search(ORIGIN, Query.nearest(3).diversify(0.5))))
                    .containsExactly("near", "other", "copy");
            assertThat(keys(store.search(ORIGIN, Query.nearest(2).diversify(1))))
                    .containsExactly("near", "copy");
            assertThat(keys(store.search(ORIGIN, Query.nearest(2).diversify(0, 2))))
                    .containsExactly("near", "copy");
        }
    }

    @Test
    void aSmallTenantOrFewIdsCostOnlyTheirRows() {
        AtomicInteger distances = new AtomicInteger();
        Metric counting = Metric.custom("counting", (a, b) -> {
            distances.incrementAndGet();
            return Math.abs(a[0] - b[0]);
        });
        Index index = Index.builder().metric(counting).build(gaussian(20_000, 1, 0));
        Store store = Store.of(index, id -> "k" + id, id -> Map.of("tenant", id % 500));
        AtomicInteger tests = new AtomicInteger();
        Query tested = Query.nearest(50).where(_ -> tests.incrementAndGet() > 0);
        distances.set(0);

        assertThat(store.search(ORIGIN, tested.where(Filter.eq("tenant", 7)))).hasSize(40);
        assertThat(index.search(ORIGIN, tested.among(5, 9, 5, -1, 77).among(77, 5, 6))
                        .ids())
                .containsOnly(5, 77);
        assertThat(distances).hasValue(42);
        assertThat(tests).hasValue(42);
    }

    @Test
    void aRecurringFilterKeepsItsAnswersOnceItsRowsAreCopied() {
        Index index = Index.of(gaussian(6000, 24, 0));
        Store store = Store.of(index, id -> "k" + id, id -> Map.of("topic", id % 10));
        Vectors points = gaussian(80, 24, 1);
        for (int i = 0; i < points.size(); i++) {
            Query query = i % 2 == 0 ? Query.nearest(5) : Query.within(6).where(id -> id % 3 > 0);
            Query filtered = query.where(Filter.eq("topic", 3));
            Neighbors expected = index.search(points.row(i), query.where(id -> id % 10 == 3));

            assertThat(index.search(points.row(i), filtered)).isEqualTo(expected);
            assertThat(index.count(points.row(i), filtered)).isEqualTo(expected.size());
            store.remove("k" + (10 * i + 3));
        }
    }

    @Test
    void eachPointOfABatchMayHaveItsOwnQuery() {
        Index index = Index.of(Vectors.of(new double[] {0, 1, 2, 3}, 1));
        List<Query> queries =
                List.of(Query.nearest(1).where(id -> id != 0), Query.within(9).among(3, 2));

        assertThat(index.searchAll(Vectors.of(new double[] {0, 0}, 1), queries).stream()
                        .map(Neighbors::ids))
                .containsExactly(new long[] {1}, new long[] {2, 3});
    }

    @Test
    void flatArraysArePadded() {
        Index index = Index.of(Vectors.of(new double[] {0, 1, 5}, 1));
        long[] ids = new long[4];
        double[] distances = new double[4];
        index.searchAll(Vectors.of(new double[] {1, 5}, 1), Query.within(2).limit(2), ids, distances);

        assertThat(ids).containsExactly(1, 0, 2, -1);
        assertThat(distances).containsExactly(0, 1, 0, Double.POSITIVE_INFINITY);
    }

    @Test
    @Timeout(300)
    void aMergeHoldsUpNothingAndKeepsWhatChangedMeanwhile() throws Exception {
        CountDownLatch merging = new CountDownLatch(1);
        Semaphore gate = new Semaphore(0);
        Metric stalling = Metric.customMetric("stalling", (a, b) -> {
            if (Thread.currentThread().getName().equals("kith-merge") && merging.getCount() > 0) {
                merging.countDown();
                gate.acquireUninterruptibly();
            }
            return Math.abs(a[0] - b[0]);
        });
        try (Store store = Store.builder()
                .metric(stalling)
                .method(Method.ballTree())
                .threads(1)
                .open(path)) {
            for (int first = 0; first < 2000; first += 100) {
                List<Integer> rows = IntStream.range(first, first + 100).boxed().toList();
                store.change(batch -> rows.forEach(i -> batch.put("k" + i, new float[] {i})));
                merging.await();
            }
            store.change(batch -> batch.remove("k0").put("k1", new float[] {-9}));
            assertThat(keys(store.search(ORIGIN, 2))).containsExactly("k2", "k3");
            gate.release();
            while (!store.method().name().equals("ball-tree")) {
                Thread.sleep(Duration.ofMillis(1));
            }
            assertThat(keys(store.search(ORIGIN, 2))).containsExactly("k2", "k3");
            assertThat(store.size()).isEqualTo(1999);
        }
    }

    private static List<Hit> pages(Store store, Query query) {
        List<Hit> all = new ArrayList<>();
        for (List<Hit> page = store.search(ORIGIN, query);
                !page.isEmpty();
                page = store.search(ORIGIN, query.after(all.getLast()))) {
            all.addAll(page);
        }
        return all;
    }

    private static List<String> keys(List<Hit> hits) {
        return hits.stream().map(Hit::key).toList();
    }
}
