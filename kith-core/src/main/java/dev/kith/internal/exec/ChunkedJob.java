package dev.kith.internal.exec;

import java.util.concurrent.CancellationException;
import java.util.concurrent.Executor;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.StampedLock;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** One call of {@link Workers#run}. When it returns, no helper is running and none will start. */
final class ChunkedJob {
    private final Thread caller = Thread.currentThread();
    private final AtomicLong next = new AtomicLong();
    private final AtomicReference<@Nullable Throwable> failure = new AtomicReference<>();

    /** Each running helper holds a read lock. The caller ends the job by taking the write lock for good. */
    private final StampedLock running = new StampedLock();

    private final String task;
    private final int total;
    private final int chunk;
    private final Supplier<Workers.Worker> workers;
    private final Workers.Listener listener;

    ChunkedJob(String task, int total, int chunk, Supplier<Workers.Worker> workers, Workers.Listener listener) {
        this.task = task;
        this.total = total;
        this.chunk = chunk;
        this.workers = workers;
        this.listener = listener;
    }

    void run(int helpers, Executor executor) {
        try {
            for (int i = 0; i < helpers; i++) {
                executor.execute(this::help);
            }
        } catch (RejectedExecutionException _) {
            // The caller does their share.
        } catch (RuntimeException | Error e) {
            failure.compareAndSet(null, e);
        }
        work();
        running.asWriteLock().lock();
        Throwable cause = failure.get();
        if (cause != null) {
            rethrow(cause);
        }
    }

    /** Linking a switch on types takes milliseconds, which only a failure should pay. */
    private static void rethrow(Throwable cause) {
        switch (cause) {
            case RuntimeException e -> throw e;
            case Error e -> throw e;
            case Throwable e -> throw new IllegalStateException(e);
        }
    }

    private void help() {
        Lock lock = running.asReadLock();
        if (next.get() < total && lock.tryLock()) {
            try {
                work();
            } finally {
                lock.unlock();
            }
        }
    }

    private void work() {
        try {
            Workers.Worker worker = workers.get();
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
