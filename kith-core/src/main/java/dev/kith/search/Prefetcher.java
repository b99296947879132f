package dev.kith.search;

import dev.kith.kernel.Layouts;
import java.lang.foreign.MemorySegment;

/**
 * Java has no prefetch instruction. Reading one byte of each cache line in a tight loop has the same effect: the misses
 * of many rows overlap, where measuring the rows in turn would wait for each.
 */
public final class Prefetcher {
    private static final int CACHE_LINE = 64;

    /** The processor's own prefetcher takes over within a longer row. */
    private static final int MOST_BYTES = 512;

    /** Keeps the JIT from dropping the reads. */
    int checksum;

    public void fetch(MemorySegment table, long rowBytes, int[] rows, int count) {
        int sum = 0;
        for (long at = 0; at < Math.min(rowBytes, MOST_BYTES); at += CACHE_LINE) {
            for (int i = 0; i < count; i++) {
                sum += table.get(Layouts.BYTE, rows[i] * rowBytes + at);
            }
        }
        checksum = sum;
    }
}
