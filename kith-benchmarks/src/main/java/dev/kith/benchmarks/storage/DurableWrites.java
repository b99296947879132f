package dev.kith.benchmarks.storage;

import static java.nio.file.StandardOpenOption.CREATE_NEW;
import static java.nio.file.StandardOpenOption.WRITE;

import dev.kith.Store;
import dev.kith.benchmarks.frame.Bench;
import dev.kith.benchmarks.frame.Table;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.time.Duration;
import java.time.Instant;
import java.util.LongSummaryStatistics;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.BooleanSupplier;

/** Single puts in turn with bare appends and flushes of one vector, so that both meet the same disk. */
final class DurableWrites {
    private static final int WRITES = 4000;
    private static final int WARM_UP_WRITES = 10_000;

    private DurableWrites() {}

    static void run(Bench bench, StoreWorkload work) throws IOException {
        Table table = new Table(
                "Single durable writes",
                "while",
                "puts a second",
                "bare appends a second",
                "ratio",
                "slowest put, ms",
                "the most beyond its flush, ms",
                "slowest bare append, ms");
        try (Store store = StoreWorkload.open(bench.scratch().resolve("writes.kith"));
                FileChannel bare = FileChannel.open(bench.scratch().resolve("bare"), CREATE_NEW, WRITE)) {
            warmUp(bench, bare, work);
            StoreWorkload.ingest(store, 0, work.rows().size(), work::row);
            CompletableFuture<?> merge = CompletableFuture.runAsync(store::compact);
            table.row(alternate("all rows are merged and saved", store, bare, work, () -> !merge.isDone()));
            merge.join();
            int end = store.size() + WRITES;
            table.row(alternate("only their own merges run", store, bare, work, () -> store.size() < end));
        }
        table.print();
    }

    /** The JIT compiles the path of a put only after some thousands. */
    private static void warmUp(Bench bench, FileChannel bare, StoreWorkload work) throws IOException {
        try (Store store = Store.open(bench.scratch().resolve("warm.kith"))) {
            var _ = alternate("", store, bare, work, () -> store.size() < WARM_UP_WRITES);
        }
    }

    private static Object[] alternate(
            String label, Store store, FileChannel bare, StoreWorkload work, BooleanSupplier goesOn)
            throws IOException {
        LongSummaryStatistics puts = new LongSummaryStatistics();
        LongSummaryStatistics appends = new LongSummaryStatistics();
        ByteBuffer bytes = ByteBuffer.allocateDirect(work.rows().dimensions() * Float.BYTES);
        try (FlushTimes flushes = new FlushTimes()) {
            while (goesOn.getAsBoolean()) {
                int row = store.size();
                float[] vector = work.row(row % work.rows().size());
                Map<String, String> attributes = StoreWorkload.attributes(row);
                Instant started = Instant.now();
                long start = System.nanoTime();
                store.put("row " + row, vector, attributes);
                long between = System.nanoTime();
                bare.write(bytes.clear());
                bare.force(false);
                appends.accept(System.nanoTime() - between);
                puts.accept(between - start);
                flushes.note(started, Duration.ofNanos(between - start));
            }
            return new Object[] {
                label,
                1e9 / puts.getAverage(),
                1e9 / appends.getAverage(),
                Table.ratio(appends.getAverage(), puts.getAverage()),
                puts.getMax() * 1e-6,
                flushes.longestBeyondFlush().toNanos() * 1e-6,
                appends.getMax() * 1e-6
            };
        }
    }
}
