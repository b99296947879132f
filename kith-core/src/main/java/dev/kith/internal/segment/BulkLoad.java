package dev.kith.internal.segment;

import java.util.concurrent.TimeUnit;

/**
 * Tells when rows arrive faster than engines can be built, while nobody searches. Whatever were built then would be
 * merged away unused, and would only slow the load. It is a leaky bucket of the time that building the rows would take.
 */
final class BulkLoad {
    private static final long NANOS_PER_ROW = TimeUnit.MICROSECONDS.toNanos(500);
    private static final long MIN_LAG = TimeUnit.MILLISECONDS.toNanos(100);

    /** A load is over once the lag has fallen from here to the least. */
    private static final long MAX_LAG = TimeUnit.MILLISECONDS.toNanos(600);

    private volatile long caughtUpAt;
    private volatile boolean wasSearched;

    BulkLoad(long now) {
        caughtUpAt = now;
    }

    /** Counts the rows of a change. Only one thread at a time may call this. */
    void changed(int rows, long now) {
        caughtUpAt = now + Math.min(MAX_LAG, Math.max(0, caughtUpAt - now) + rows * NANOS_PER_ROW);
    }

    void searched() {
        // Reading first keeps searching threads from writing to one cache line.
        if (!wasSearched) {
            wasSearched = true;
        }
    }

    /** Notes the start of a build, which serves all searches so far. */
    void building() {
        wasSearched = false;
    }

    boolean isUnderWay(long now) {
        return !wasSearched && caughtUpAt - now > MIN_LAG;
    }
}
