package dev.kith.internal.store;

import dev.kith.internal.kernel.Layouts;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.SegmentAllocator;
import java.util.function.LongFunction;
import java.util.function.Supplier;

/**
 * Allocates zeroed memory outside the heap. Kernels that never see a heap segment run as fast on built data as on
 * mapped data.
 *
 * <p>The garbage collector frees it, except for large blocks that a thread allocates within {@link #using}. That is
 * how an engine's memory comes to belong to a {@link MemoryRegion} without the engine knowing.
 */
public final class Memory {
    static final int CACHE_LINE = 64;

    /** Freeing a block by hand stops every thread briefly, which a smaller one is not worth. */
    private static final long MIN_OWNED_BYTES = 64 << 10;

    private static final ScopedValue<LongFunction<MemorySegment>> SOURCE = ScopedValue.newInstance();
    private static final ScopedValue<Arena> TEMPORARY = ScopedValue.newInstance();
    private static final SegmentAllocator ALLOCATOR = (bytes, _) -> allocate(bytes);

    private Memory() {}

    public static MemorySegment allocate(long bytes) {
        if (TEMPORARY.isBound()) {
            return TEMPORARY.get().allocate(bytes, CACHE_LINE);
        }
        return bytes >= MIN_OWNED_BYTES && SOURCE.isBound() ? SOURCE.get().apply(bytes) : collected(bytes);
    }

    /** Memory that the garbage collector frees, wherever it is asked for. */
    public static MemorySegment collected(long bytes) {
        return Arena.ofAuto().allocate(bytes, CACHE_LINE);
    }

    /** Does some work whose large allocations on this thread come from a source. */
    public static <T> T using(LongFunction<MemorySegment> source, Supplier<T> work) {
        return ScopedValue.where(SOURCE, source).call(work::get);
    }

    /** Does some work, and frees all that it allocated on this thread, so that no collection has to trace it. */
    public static <T> T temporarily(Supplier<T> work) {
        try (Arena arena = Arena.ofConfined()) {
            return ScopedValue.where(TEMPORARY, arena).call(work::get);
        }
    }

    /** Runs the user's code, whose allocations must outlive the work that called it. */
    public static void runUnowned(Runnable work) {
        ScopedValue.where(SOURCE, Memory::collected).run(work);
    }

    public static MemorySegment of(int[] values) {
        return ALLOCATOR.allocateFrom(Layouts.INT, values);
    }

    public static MemorySegment of(long[] values) {
        return ALLOCATOR.allocateFrom(Layouts.LONG, values);
    }

    public static MemorySegment of(float[] values) {
        return ALLOCATOR.allocateFrom(Layouts.FLOAT, values);
    }

    public static MemorySegment of(double[] values) {
        return ALLOCATOR.allocateFrom(Layouts.DOUBLE, values);
    }

    public static MemorySegment of(byte[] values) {
        return ALLOCATOR.allocateFrom(Layouts.BYTE, values);
    }
}
