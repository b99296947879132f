package dev.kith.internal.kernel;

import java.lang.foreign.MemorySegment;

/**
 * Java has no prefetch instruction. Reading one byte of each cache line in a tight loop has the same effect: the misses of
 * several rows overlap, where working on the rows in turn would wait for each.
 */
public interface FetchKernel {
    int CACHE_LINE = 64;

    static FetchKernel of(MemorySegment table) {
        return Specializer.copy(LineFetcher.class, FetchKernel.class, table.isMapped());
    }

    /**
     * Fetches the first {@code bytes} of the listed rows.
     *
     * @return a number that the caller must store, or the JIT would drop the reads
     */
    int fetch(MemorySegment table, long rowBytes, int bytes, int[] rows, int count);
}
