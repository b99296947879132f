package dev.kith.internal.store;

import dev.kith.internal.kernel.Layouts;
import java.lang.foreign.MemorySegment;

/**
 * Java has no prefetch instruction. Reading one byte of each cache line in a tight loop has the same effect: the misses
 * of many rows overlap, where measuring the rows in turn would wait for each.
 */
public final class Prefetcher {
    private static final int CACHE_LINE = 64;

    /** The processor's own prefetcher takes over within a longer row. */
    private static final int MAX_BYTES = 4096;

    /** Keeps the JIT from dropping the reads. */
    int checksum;

    public void fetch(MemorySegment table, long rowBytes, int[] rows, int count) {
        int sum = 0;
        // A row that does not start a line ends in one that steps of a line from its start may miss.
        long last = Math.min(rowBytes, MAX_BYTES) - 1;
        long end = rowBytes % CACHE_LINE == 0 ? last : last + CACHE_LINE;
        for (long step = 0; step < end; step += CACHE_LINE) {
            long at = Math.min(step, last);
            for (int i = 0; i < count; i++) {
                sum += table.get(Layouts.BYTE, rows[i] * rowBytes + at);
            }
        }
        checksum = sum;
    }
}
