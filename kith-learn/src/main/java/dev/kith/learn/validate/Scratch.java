package dev.kith.learn.validate;

import dev.kith.store.Memory;
import java.lang.foreign.MemorySegment;
import java.util.function.LongFunction;

/**
 * Hands out the same memory again and again. Only the collector frees rows, so a fresh copy for each fold would pile
 * up many times the data.
 */
final class Scratch implements LongFunction<MemorySegment> {
    /** Folds differ a little in size, so one part in this many is added. */
    private static final int SLACK = 64;

    private MemorySegment memory = Memory.allocate(0);

    @Override
    public MemorySegment apply(long bytes) {
        if (memory.byteSize() < bytes) {
            memory = Memory.allocate(bytes + bytes / SLACK);
        }
        return memory.asSlice(0, bytes);
    }
}
