package dev.kith.internal.exec;

import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.Executor;
import java.util.concurrent.Semaphore;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;

/** Kith's own threads. They are bounded by the number of cores, and a task that finds no room is dropped. */
final class HelperThreads {
    private static final int MAX_THREADS = Runtime.getRuntime().availableProcessors();
    private static final int MAX_QUEUED_PER_THREAD = 4;
    private static final int IDLE_SECONDS = 30;
    private static final AtomicInteger NUMBERS = new AtomicInteger();
    private static final Semaphore INHERITING_PERMITS = new Semaphore(MAX_THREADS);

    /** Threads that serve all callers, and so carry the context of none. */
    static final Executor POOL = pool();

    /** Starts a thread for each task, which inherits the caller's context and ends with the task. */
    static final Executor INHERITING = HelperThreads::startInheriting;

    private HelperThreads() {}

    /** A daemon that inherits neither thread-locals nor a class loader from the thread that happens to start it. */
    static Thread withoutContext(String name, Runnable task) {
        Thread thread = Thread.ofPlatform()
                .daemon()
                .name(name)
                .inheritInheritableThreadLocals(false)
                .unstarted(task);
        thread.setContextClassLoader(HelperThreads.class.getClassLoader());
        return thread;
    }

    private static Executor pool() {
        ThreadPoolExecutor pool = new ThreadPoolExecutor(
                MAX_THREADS,
                MAX_THREADS,
                IDLE_SECONDS,
                TimeUnit.SECONDS,
                new ArrayBlockingQueue<>(MAX_QUEUED_PER_THREAD * MAX_THREADS),
                task -> withoutContext(nextName(), task),
                new ThreadPoolExecutor.DiscardPolicy());
        pool.allowCoreThreadTimeOut(true);
        return pool;
    }

    private static void startInheriting(Runnable task) {
        if (INHERITING_PERMITS.tryAcquire()) {
            Thread.ofPlatform().daemon().name(nextName()).start(() -> {
                try {
                    task.run();
                } finally {
                    INHERITING_PERMITS.release();
                }
            });
        }
    }

    private static String nextName() {
        return "kith-worker-" + NUMBERS.incrementAndGet();
    }
}
