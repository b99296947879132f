package dev.kith.internal.segment;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kith.Method;
import dev.kith.Store;
import dev.kith.Vectors;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

class BulkLoadTest {
    private static final long MILLISECOND = 1_000_000;

    @Test
    void onlyFastWritesWithoutSearchesAreALoad() {
        BulkLoad load = new BulkLoad(0);
        long now = 0;
        for (int i = 0; i < 100; i++, now += 100 * MILLISECOND) {
            load.changed(100, now);
            assertThat(load.isUnderWay(now)).isFalse();
        }
        for (int i = 0; i < 100; i++, now += MILLISECOND) {
            load.changed(100, now);
        }
        assertThat(load.isUnderWay(now)).isTrue();
        load.searched();
        assertThat(load.isUnderWay(now)).isFalse();
        load.building();
        assertThat(load.isUnderWay(now)).isTrue();
        assertThat(load.isUnderWay(now + 500 * MILLISECOND)).isFalse();
    }

    @Test
    @Timeout(300)
    void aLoadIsBuiltOnceItEnds(@TempDir Path directory) throws Exception {
        try (Store store = Store.builder().method(Method.kdTree()).open(directory.resolve("store.kith"))) {
            Vectors rows = Vectors.of(IntStream.range(0, 3000).asDoubleStream().toArray(), 1);
            store.change(batch -> batch.putAll(rows, row -> "k" + row, _ -> Map.of()));
            while (!store.method().equals(Method.kdTree())) {
                Thread.sleep(Duration.ofMillis(10));
            }
            assertThat(store.size()).isEqualTo(3000);
        }
    }
}
