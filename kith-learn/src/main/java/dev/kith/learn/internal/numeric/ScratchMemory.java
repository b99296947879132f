package dev.kith.learn.internal.numeric;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.function.LongFunction;

/**
 * Hands out the same memory again and again, and frees it when it is closed. The collector is slow to free rows, so a
 * fresh copy for each fold or block would pile up many times the data.
 */
@SuppressWarnings("MustBeClosedChecker") // the arena is closed with its owner
public final class ScratchMemory implements LongFunction<MemorySegment>, AutoCloseable {
    /** Folds differ a little in size, so one part in this many is added. */
    private static final int SLACK = 64;

    private static final int CACHE_LINE = 64;

    private Arena arena = Arena.ofShared();
    private MemorySegment memory = arena.allocate(0);

    @Override
    public MemorySegment apply(long bytes) {
        if (memory.byteSize() < bytes) {
            arena.close();
            arena = Arena.ofShared();
            memory = arena.allocate(bytes + bytes / SLACK, CACHE_LINE);
        }
        return memory.asSlice(0, bytes);
    }

    @Override
    public void close() {
        if (arena.scope().isAlive()) {
            arena.close();
        }
    }
}
