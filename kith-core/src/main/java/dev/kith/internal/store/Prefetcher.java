package dev.kith.internal.store;

import dev.kith.internal.kernel.FetchKernel;
import dev.kith.internal.kernel.Layouts;
import java.lang.foreign.MemorySegment;
import org.jspecify.annotations.Nullable;

/** Brings rows into the cache before they are read, by a {@link FetchKernel}. Not thread-safe. */
public final class Prefetcher {
    /** The processor's own prefetcher takes over within a longer row. */
    private static final int MAX_BYTES = 4096;

    private @Nullable FetchKernel kernel;
    private boolean isMapped;

    /** Keeps the JIT from dropping the reads. */
    int checksum;

    public void fetch(MemorySegment table, long rowBytes, int[] rows, int count) {
        if (kernel == null || isMapped != table.isMapped()) {
            kernel = FetchKernel.of(table);
            isMapped = table.isMapped();
        }
        checksum = kernel.fetch(table, rowBytes, (int) Math.min(rowBytes, MAX_BYTES), rows, count);
    }

    /** Fetches the ends of some ranges of a section that starts with the offset of each range. */
    public void fetchRanges(MemorySegment section, int[] ranges, int count) {
        int sum = 0;
        for (int i = 0; i < count; i++) {
            sum += section.get(Layouts.BYTE, (long) ranges[i] * Long.BYTES);
        }
        for (int i = 0; i < count; i++) {
            sum += section.get(Layouts.BYTE, section.getAtIndex(Layouts.LONG, ranges[i]) - 1)
                    + section.get(Layouts.BYTE, section.getAtIndex(Layouts.LONG, ranges[i] + 1L) - 1);
        }
        checksum = sum;
    }
}
