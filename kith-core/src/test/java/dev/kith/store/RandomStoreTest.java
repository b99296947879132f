package dev.kith.store;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kith.Filter;
import dev.kith.Hit;
import dev.kith.Query;
import dev.kith.Store;
import dev.kith.StoreBatch;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Random changes, reopenings, crashes and I/O faults, beside a plain map in the order of insertion. */
@DisabledOnOs(OS.WINDOWS)
class RandomStoreTest {
    private static final int KEYS = 900;

    @TempDir
    Path directory;

    private Map<String, Row> expected = new LinkedHashMap<>();
    private Random random;
    private Store store;
    private volatile double faultRate;

    private record Row(int x, int y, int group) {
        double distance(float[] point) {
            return Math.sqrt((x - point[0]) * (x - point[0]) + (y - point[1]) * (y - point[1]));
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 3})
    void agreesWithAMap(int seed) throws IOException {
        random = new Random(seed);
        Random faults = new Random(-seed);
        Path path = new FaultyFileSystem((operation, _) -> {
                    if (faults.nextDouble() < faultRate) {
                        throw new IOException("no space to " + operation);
                    }
                })
                .wrap(directory.resolve("store.kith"));
        store = open(path);
        int failures = 0;
        for (int step = 0; step < 300; step++) {
            faultRate = step % 100 < 50 ? 0 : 0.15;
            failures += change() ? 0 : 1;
            check(store);
            if (step % 37 == 36) {
                store = reopen(path);
                check(store);
            } else if (step % 11 == 0) {
                try (Store reader = Store.openReadOnly(path)) {
                    check(reader);
                }
            } else if (step % 71 == 0) {
                store.compact();
            }
        }
        faultRate = 0;
        store.close();
        assertThat(failures).isGreaterThan(10);
        try (Stream<Path> files = Files.list(directory)) {
            assertThat(files).containsExactly(directory.resolve("store.kith"));
        }
    }

    /** A failed change is in doubt until the log has been tidied, so another change follows it until one succeeds. */
    private boolean change() {
        Map<String, Row> after = new LinkedHashMap<>(expected);
        List<Consumer<StoreBatch>> steps = new ArrayList<>();
        steps.add(put(after));
        for (int left = random.nextInt(4) == 0 ? random.nextInt(150) : random.nextInt(3); left > 0; left--) {
            String key = Integer.toString(random.nextInt(KEYS));
            int group = random.nextInt(40);
            int kind = random.nextInt(100);
            if (kind < 1) {
                after.values().removeIf(row -> row.group == group);
                steps.add(batch -> batch.removeWhere(Filter.eq("group", group)));
            } else if (kind < 20) {
                after.remove(key);
                steps.add(batch -> batch.remove(key));
            } else {
                steps.add(put(after));
            }
        }
        try {
            store.change(batch -> steps.forEach(step -> step.accept(batch)));
            expected = after;
            return true;
        } catch (UncheckedIOException e) {
            assertThat(e).hasMessageContaining("no space");
            check(store);
            var _ = change();
            return false;
        }
    }

    private Consumer<StoreBatch> put(Map<String, Row> rows) {
        String key = Integer.toString(random.nextInt(KEYS));
        Row row = new Row(random.nextInt(12), random.nextInt(12), random.nextInt(40));
        rows.put(key, row);
        return batch -> batch.put(key, new float[] {row.x, row.y}, Map.of("group", row.group));
    }

    /** A close that fails leaves the log, as a crash does. */
    private Store reopen(Path path) {
        faultRate *= 3;
        try {
            store.close();
        } catch (UncheckedIOException e) {
            assertThat(e).hasMessageContaining("no change is lost");
        }
        while (true) {
            try {
                return open(path);
            } catch (IOException e) {
                assertThat(e).hasMessageContaining("no space");
                faultRate /= 2;
            }
        }
    }

    private static Store open(Path path) throws IOException {
        return Store.builder().checkpointBytes(4000).open(path);
    }

    private void check(Store actual) {
        assertThat(actual.keys()).isEqualTo(List.copyOf(expected.keySet()));
        float[] point = {random.nextInt(12), random.nextInt(12)};
        int bound = random.nextInt(42);
        List<String> nearest = expected.entrySet().stream()
                .filter(entry -> entry.getValue().group < bound)
                .sorted(Comparator.comparingDouble(entry -> entry.getValue().distance(point)))
                .limit(25)
                .map(Map.Entry::getKey)
                .toList();
        List<Hit> hits = actual.search(point, Query.nearest(25).where(Filter.lt("group", bound)));
        assertThat(hits.stream().map(Hit::key).toList()).isEqualTo(nearest);
        for (Hit hit : hits) {
            Row row = expected.get(hit.key());
            assertThat(hit.attributes()).isEqualTo(Map.of("group", row.group));
            assertThat(actual.get(hit.key()).orElseThrow().vector()).containsExactly(row.x, row.y);
        }
    }
}
