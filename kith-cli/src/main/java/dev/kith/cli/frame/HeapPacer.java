package dev.kith.cli.frame;

import java.util.concurrent.locks.LockSupport;

/**
 * Asks for a full collection whenever the heap has grown by a share of what the last one left. By itself the JVM never
 * collects the old generation before it reaches the heap's limit, which is most of the machine, so a long command would
 * keep all that ever outlived a young collection, and the native memory that hangs on it.
 */
public final class HeapPacer implements Runnable {
    private static final long POLL_NANOS = 10_000_000;

    /** The work of a collection grows with what lives, so this bounds it for each byte that was promoted. */
    private static final double GROWTH = 1.25;

    private final long youngBytes;

    private HeapPacer(long youngBytes) {
        this.youngBytes = youngBytes;
    }

    /** Starts pacing if the launcher has named the young generation's size, as it does unless the user sizes the heap. */
    public static void start() {
        Long youngMegabytes = Long.getLong("kith.youngMegabytes");
        if (youngMegabytes != null) {
            Thread thread = new Thread(new HeapPacer(youngMegabytes << 20), "kith-heap-pacer");
            thread.setDaemon(true);
            thread.start();
        }
    }

    @Override
    public void run() {
        // The first guess at what lives spares a small command any collection.
        for (long live = youngBytes / 4; ; LockSupport.parkNanos(POLL_NANOS)) {
            if (used() > GROWTH * live + youngBytes) {
                System.gc();
                live = used();
            }
        }
    }

    private static long used() {
        return Runtime.getRuntime().totalMemory() - Runtime.getRuntime().freeMemory();
    }
}
