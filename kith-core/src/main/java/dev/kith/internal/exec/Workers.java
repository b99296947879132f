package dev.kith.internal.exec;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Runs long work in chunks on several threads, the caller's among them. Between chunks it reports progress, and it
 * stops with a {@link CancellationException} once the caller is interrupted.
 */
public record Workers(int threads, Listener listener) {
    /** The caller's thread alone, in silence. */
    public static final Workers ONE = new Workers(1, (_, _, _) -> {});

    private static final ExecutorService POOL = Executors.newCachedThreadPool(
            Thread.ofPlatform().daemon().name("kith-worker-", 1).factory());

    /** Hears of progress, always on the caller's thread. */
    public interface Listener {
        void report(String task, long done, long total);
    }

    /** One thread's share of the work, with whatever scratch space it needs. */
    public interface Worker {
        void run(int from, int to);
    }

    /** The same threads, for a step too small to report. */
    public Workers silent() {
        return new Workers(threads, ONE.listener);
    }

    /** A chunk size of at most {@code largest} that gives every thread the same number of chunks. */
    public int evenChunk(int total, int largest) {
        long rounds = Math.max(1, Math.ceilDiv(total, (long) largest * threads));
        return (int) Math.max(1, Math.ceilDiv(total, rounds * threads));
    }

    /** Covers 0 up to {@code total} in ranges that start at multiples of {@code chunk}, with a worker for each thread. */
    public void run(String task, int total, int chunk, Supplier<Worker> workers) {
        Job job = new Job(task, total, chunk, workers, listener);
        List<CompletableFuture<?>> helpers = new ArrayList<>();
        for (int i = 1; i < Math.min(threads, Math.ceilDiv(total, chunk)); i++) {
            helpers.add(CompletableFuture.runAsync(job, POOL));
        }
        job.run();
        helpers.forEach(CompletableFuture::join);
        switch (job.failure.get()) {
            case null -> listener.report(task, total, total);
            case RuntimeException e -> throw e;
            case Error e -> throw e;
            case Throwable e -> throw new IllegalStateException(e);
        }
    }

    private static final class Job implements Runnable {
        private final Thread caller = Thread.currentThread();
        private final AtomicLong next = new AtomicLong();
        private final AtomicReference<@Nullable Throwable> failure = new AtomicReference<>();
        private final String task;
        private final int total;
        private final int chunk;
        private final Supplier<Worker> workers;
        private final Listener listener;

        Job(String task, int total, int chunk, Supplier<Worker> workers, Listener listener) {
            this.task = task;
            this.total = total;
            this.chunk = chunk;
            this.workers = workers;
            this.listener = listener;
        }

        @Override
        public void run() {
            try {
                Worker worker = workers.get();
                for (long from = next.getAndAdd(chunk);
                        from < total && failure.get() == null;
                        from = next.getAndAdd(chunk)) {
                    if (caller.isInterrupted()) {
                        throw new CancellationException("interrupted while " + task);
                    }
                    if (Thread.currentThread().equals(caller)) {
                        listener.report(task, from, total);
                    }
                    worker.run((int) from, (int) Math.min(total, from + chunk));
                }
            } catch (Throwable e) {
                failure.compareAndSet(null, e);
            }
        }
    }
}
