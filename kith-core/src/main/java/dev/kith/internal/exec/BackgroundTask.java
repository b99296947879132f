package dev.kith.internal.exec;

import java.io.IOException;
import java.util.concurrent.CancellationException;
import org.jspecify.annotations.Nullable;

/**
 * Runs a step on a thread of its own, at least once after each request. A step that fails is logged, and tried again
 * after a growing delay. The thread ends when it has been idle for a while.
 */
public final class BackgroundTask {
    private static final long IDLE_MILLIS = 1000;
    private static final long MIN_RETRY_MILLIS = 1000;
    private static final long MAX_RETRY_MILLIS = 60_000;

    private final String name;
    private final Step step;
    private @Nullable Thread thread;
    private boolean isRequested;
    private int pauses;

    /** The work. An interrupt asks it to give up. */
    public interface Step {
        void run() throws IOException;
    }

    public BackgroundTask(String name, Step step) {
        this.name = name;
        this.step = step;
    }

    public synchronized void request() {
        isRequested = true;
        if (thread == null && pauses == 0) {
            Thread started = HelperThreads.withoutContext(name, this::loop);
            started.start();
            thread = started;
        }
        notifyAll();
    }

    /** Waits for a running step, which it may first interrupt. No other starts until {@link #resume}. */
    public synchronized void pause(boolean interrupt) {
        pauses++;
        if (interrupt && thread != null) {
            thread.interrupt();
        }
        notifyAll();
        boolean wasInterrupted = false;
        while (thread != null) {
            wasInterrupted |= !await(0);
        }
        if (wasInterrupted) {
            Thread.currentThread().interrupt();
        }
    }

    public synchronized void resume() {
        pauses--;
        request();
    }

    private void loop() {
        for (long delay = 0; takeRequest(delay); ) {
            try {
                step.run();
                delay = 0;
            } catch (CancellationException _) {
                delay = 0;
            } catch (IOException | RuntimeException | Error e) {
                delay = Math.clamp(2 * delay, MIN_RETRY_MILLIS, MAX_RETRY_MILLIS);
                if (!Thread.currentThread().isInterrupted()) {
                    System.getLogger("dev.kith").log(System.Logger.Level.WARNING, name + " failed and will retry", e);
                }
            }
        }
    }

    /** Waits for the next turn, and says whether there is one. If not, the thread ends. */
    private synchronized boolean takeRequest(long retryMillis) {
        long deadline = System.nanoTime() + 1_000_000 * (retryMillis > 0 ? retryMillis : IDLE_MILLIS);
        while (pauses == 0 && (retryMillis > 0 || !isRequested) && deadline - System.nanoTime() > 0) {
            var _ = await(Math.max(1, (deadline - System.nanoTime()) / 1_000_000));
        }
        if (pauses > 0 || (retryMillis == 0 && !isRequested)) {
            thread = null;
            notifyAll();
            return false;
        }
        isRequested = false;
        return true;
    }

    /** Waits on this monitor, and returns false if it was interrupted. */
    @SuppressWarnings("WaitNotInLoop") // Its callers loop.
    private synchronized boolean await(long millis) {
        try {
            wait(millis);
            return true;
        } catch (InterruptedException _) {
            return false;
        }
    }
}
