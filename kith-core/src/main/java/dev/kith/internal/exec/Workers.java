package dev.kith.internal.exec;

import java.util.concurrent.CancellationException;
import java.util.concurrent.Executor;
import java.util.function.Supplier;

/**
 * Runs long work in chunks on several threads, the caller's among them. Between chunks it reports progress, and it
 * stops with a {@link CancellationException} once the caller is interrupted. The caller does whatever no helper takes,
 * so a busy executor delays nothing, and chunks must not wait for each other.
 */
public record Workers(int threads, Listener listener, Executor executor) {
    /** The caller's thread alone, in silence. */
    public static final Workers ONE = new Workers(1, (_, _, _) -> {});

    /** Hears of progress, always on the caller's thread. */
    public interface Listener {
        void report(String task, long done, long total);
    }

    /** One thread's share of the work, with whatever scratch space it needs. */
    public interface Worker {
        void run(int from, int to);
    }

    /** Workers from Kith's own pool. */
    public Workers(int threads, Listener listener) {
        this(threads, listener, HelperThreads.POOL);
    }

    /** Every core, in silence. */
    public static Workers allCores() {
        return ONE.withThreads(Runtime.getRuntime().availableProcessors());
    }

    /** The same threads, for a step too small to report. */
    public Workers silent() {
        return withListener(ONE.listener);
    }

    public Workers withThreads(int threads) {
        return new Workers(threads, listener, executor);
    }

    public Workers withListener(Listener listener) {
        return new Workers(threads, listener, executor);
    }

    public Workers withExecutor(Executor executor) {
        return new Workers(threads, listener, executor);
    }

    /** Workers for a job that calls the user's code, which may read the caller's inheritable thread-locals. */
    public Workers inCallersContext() {
        return executor.equals(HelperThreads.POOL) ? withExecutor(HelperThreads.INHERITING) : this;
    }

    /** A chunk size of at most {@code largest} that gives every thread the same number of chunks. */
    public int evenChunk(int total, int largest) {
        long rounds = Math.max(1, Math.ceilDiv(total, (long) largest * threads));
        return (int) Math.max(1, Math.ceilDiv(total, rounds * threads));
    }

    /** Covers 0 up to {@code total} in ranges that start at multiples of {@code chunk}, with a worker for each thread. */
    public void run(String task, int total, int chunk, Supplier<Worker> workers) {
        new ChunkedJob(task, total, chunk, workers, listener)
                .run(Math.min(threads, Math.ceilDiv(total, chunk)) - 1, executor);
        listener.report(task, total, total);
    }
}
