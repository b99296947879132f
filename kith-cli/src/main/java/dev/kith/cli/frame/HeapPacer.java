package dev.kith.cli.frame;

import java.time.Duration;
import java.util.concurrent.locks.LockSupport;

/**
 * Asks for a full collection whenever the heap has grown by a share of what the last one left. By itself the JVM never
 * collects the old generation before it reaches the heap's limit, which is most of the machine, so a long command would
 * keep all that ever outlived a young collection, and the native memory that hangs on it.
 */
public final class HeapPacer {
    private static final Duration POLL = Duration.ofMillis(10);

    /** The work of a collection grows with what lives, so this bounds it for each byte that was promoted. */
    private static final double GROWTH = 1.25;

    private HeapPacer() {}

    /** Starts pacing if the launcher has named the size of the young generation, which it leaves out for a user's own. */
    public static void start() {
        Long youngMegabytes = Long.getLong("kith.youngMegabytes");
        if (youngMegabytes != null) {
            Thread.ofPlatform().daemon().name("kith-heap-pacer").start(() -> pace(youngMegabytes << 20));
        }
    }

    private static void pace(long youngBytes) {
        // The first guess at what lives spares a small command any collection.
        for (long live = youngBytes / 4; ; LockSupport.parkNanos(POLL.toNanos())) {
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
