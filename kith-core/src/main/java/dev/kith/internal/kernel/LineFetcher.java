package dev.kith.internal.kernel;

import java.lang.foreign.MemorySegment;
import java.lang.invoke.MethodHandles;

/**
 * A template for {@link Specializer}. The fewer instructions lie between two reads, the more are under way at once. So
 * the method is longer than the 325 bytes that the JIT inlines: within a large caller, each read would stay several calls.
 */
final class LineFetcher implements FetchKernel {
    private static final boolean MAPPED = Specializer.constant(MethodHandles.lookup(), Boolean.class, 0);

    @Override
    public int fetch(MemorySegment table, long rowBytes, int bytes, int[] rows, int count) {
        Specializer.require(table.isMapped() == MAPPED);
        if (count == 0 || bytes == 0) {
            return 0;
        }
        int last = count - 1;
        int end = Math.ceilDiv(bytes, CACHE_LINE) * CACHE_LINE;
        int padded = Math.ceilDiv(count, 4) * 4;
        int sum = 0;
        int next = 0;
        do {
            long first = rows[Math.min(next, last)] * rowBytes;
            long second = rows[Math.min(next + 1, last)] * rowBytes;
            long third = rows[Math.min(next + 2, last)] * rowBytes;
            long fourth = rows[Math.min(next + 3, last)] * rowBytes;
            int at = 0;
            do {
                sum += table.get(Layouts.BYTE, first + at)
                        + table.get(Layouts.BYTE, second + at)
                        + table.get(Layouts.BYTE, third + at)
                        + table.get(Layouts.BYTE, fourth + at);
                at += CACHE_LINE;
            } while (at != end);
            // A row that does not start a line ends in one that steps of a line from its start may miss.
            if (((table.address() | rowBytes) & (CACHE_LINE - 1)) != 0 && bytes == rowBytes) {
                sum += table.get(Layouts.BYTE, first + bytes - 1)
                        + table.get(Layouts.BYTE, second + bytes - 1)
                        + table.get(Layouts.BYTE, third + bytes - 1)
                        + table.get(Layouts.BYTE, fourth + bytes - 1);
            }
            next += 4;
        } while (next != padded);
        return sum;
    }
}
