package dev.kith.internal.kernel;

import java.lang.foreign.MemorySegment;
import java.util.stream.IntStream;

/** Reduces narrow rows by widening a few at a time for the kernel of floats. Not thread-safe. */
final class WidenedReduction implements ReductionKernel {
    /** The widened rows stay in the first-level cache. */
    private static final int BUFFER_FLOATS = 2048;

    private static final int MAX_ROWS = 64;

    private final Widener widener;
    private final ReductionKernel ofFloats;
    private final long rowBytes;
    private final int[] slots;
    private final double[] slotTotals;

    WidenedReduction(Reduction reduction, MemorySegment data, RowEncoding encoding, int dimensions) {
        int capacity = Math.clamp(BUFFER_FLOATS / Math.max(1, dimensions), 1, MAX_ROWS);
        this.widener = new Widener(encoding, data, capacity * dimensions);
        this.ofFloats = ReductionKernel.of(reduction, widener.floats(), RowEncoding.FLOAT, dimensions);
        this.rowBytes = encoding.rowBytes(dimensions);
        this.slots = IntStream.range(0, capacity).toArray();
        this.slotTotals = new double[capacity];
    }

    @Override
    public void rows(MemorySegment data, int[] rows, int count, double[] query, double[] totals) {
        for (int first = 0; first < count; first += slots.length) {
            int size = Math.min(slots.length, count - first);
            for (int slot = 0; slot < size; slot++) {
                widener.widen(data, rows[first + slot] * rowBytes, query.length, slot * query.length);
            }
            ofFloats.rows(widener.floats(), slots, size, query, slotTotals);
            System.arraycopy(slotTotals, 0, totals, first, size);
        }
    }
}
