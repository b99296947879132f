package dev.kith.internal.exec;

import java.util.concurrent.atomic.AtomicReferenceArray;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Scratch space that any thread may borrow. Unlike a thread-local, the pool goes when its owner does, stays small under
 * virtual threads, and lets a borrower borrow again.
 */
public final class ScratchPool<T> {
    private static final int SLOTS =
            Integer.highestOneBit(4 * Runtime.getRuntime().availableProcessors());

    /** Keeps two threads' slots in different cache lines. */
    private static final int SPACING = 16;

    private final AtomicReferenceArray<@Nullable T> idle = new AtomicReferenceArray<>(SLOTS * SPACING);

    /** What was last given back on a thread like this one, or else something new. */
    public T take(Supplier<T> factory) {
        T scratch = idle.getAndSet(slot(), null);
        return scratch == null ? factory.get() : scratch;
    }

    public void giveBack(T scratch) {
        idle.setRelease(slot(), scratch);
    }

    private static int slot() {
        return (int) (Thread.currentThread().threadId() & (SLOTS - 1)) * SPACING;
    }
}
