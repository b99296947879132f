package dev.kith.learn.internal.numeric;

import dev.kith.Precision;
import dev.kith.Vectors;
import dev.kith.internal.exec.Workers;
import dev.kith.internal.kernel.RowEncoding;
import dev.kith.internal.store.Rows;
import java.lang.foreign.MemorySegment;
import java.util.List;
import java.util.concurrent.atomic.AtomicReferenceArray;
import java.util.function.LongFunction;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/** Spreads passes over rows across threads. The batches depend on the table's shape alone, and so do the results. */
public final class RowBatches {
    private static final int MIN_NUMBERS = 1 << 16;
    private static final int MAX_BATCHES = 32;

    /** The work on one range of rows. */
    public interface Part<T> {
        T compute(int from, int to);
    }

    private RowBatches() {}

    /** Each batch's result, in the order of the rows. */
    public static <T> List<T> map(int size, int dimensions, Workers workers, Part<T> part) {
        int batch = batchSize(size, dimensions);
        AtomicReferenceArray<T> results = new AtomicReferenceArray<>(Math.ceilDiv(size, batch));
        workers.silent()
                .run("preparing", size, batch, () -> (from, to) -> results.set(from / batch, part.compute(from, to)));
        return IntStream.range(0, results.length()).mapToObj(results::get).toList();
    }

    /** Covers all rows, with one worker for each thread. */
    public static void forEach(int size, int dimensions, Workers workers, Supplier<Workers.Worker> worker) {
        workers.silent().run("preparing", size, batchSize(size, dimensions), worker);
    }

    /** Fills a table in the memory that {@code allocator} gives, with one source of rows for each thread. */
    public static Vectors generate(
            int size,
            int dimensions,
            Precision precision,
            LongFunction<MemorySegment> allocator,
            Workers workers,
            Supplier<Vectors.RowSource> sources) {
        long bytes = (long) size * dimensions * (precision == Precision.FLOAT ? Float.BYTES : Double.BYTES);
        Rows rows = rows(allocator.apply(bytes), size, dimensions, precision);
        forEach(size, dimensions, workers, () -> {
            Vectors.RowSource source = sources.get();
            double[] point = new double[dimensions];
            return (from, to) -> {
                for (int row = from; row < to; row++) {
                    source.fill(row, point);
                    rows.write(row, point);
                }
            };
        });
        return Vectors.wrap(rows.data(), dimensions, precision);
    }

    /** A table of floats or doubles, as the core sees it. */
    public static Rows rows(MemorySegment data, int size, int dimensions, Precision precision) {
        return new Rows(data, precision == Precision.FLOAT ? RowEncoding.FLOAT : RowEncoding.DOUBLE, size, dimensions);
    }

    private static int batchSize(int size, int dimensions) {
        return Math.max(Math.ceilDiv(MIN_NUMBERS, Math.max(1, dimensions)), Math.ceilDiv(size, MAX_BATCHES));
    }
}
