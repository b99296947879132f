package dev.kith.internal.store;

import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicIntegerArray;

/**
 * Holds regions until it is retired and the last of its readers has left. Readers are counted in stripes, so that
 * searches on different threads share no cache line. A reader enters and leaves on one thread.
 */
public final class ReadGuard {
    private static final int STRIPES =
            Integer.highestOneBit(4 * Runtime.getRuntime().availableProcessors());

    private static final int SPACING = 128 / Integer.BYTES;

    private final List<MemoryRegion> regions;
    private final AtomicIntegerArray readers = new AtomicIntegerArray((STRIPES + 1) * SPACING);
    private final AtomicBoolean isReleased = new AtomicBoolean();
    private volatile boolean isRetired;

    public ReadGuard(List<MemoryRegion> regions) {
        this.regions = regions;
        regions.forEach(MemoryRegion::retain);
    }

    public List<MemoryRegion> regions() {
        return regions;
    }

    /** Counts a reader in, unless the guard is retired. */
    public boolean enter() {
        readers.getAndIncrement(stripe());
        if (isRetired) {
            leave();
            return false;
        }
        return true;
    }

    public void leave() {
        readers.getAndDecrement(stripe());
        if (isRetired) {
            releaseIfIdle();
        }
    }

    public void retire() {
        isRetired = true;
        releaseIfIdle();
    }

    private void releaseIfIdle() {
        for (int stripe = SPACING; stripe < readers.length(); stripe += SPACING) {
            if (readers.get(stripe) > 0) {
                return;
            }
        }
        if (isReleased.compareAndSet(false, true)) {
            regions.forEach(MemoryRegion::release);
        }
    }

    /** The first cache line stays unused, since every reader loads the array's length from it. */
    private static int stripe() {
        return (1 + (int) (Thread.currentThread().threadId() & (STRIPES - 1))) * SPACING;
    }
}
