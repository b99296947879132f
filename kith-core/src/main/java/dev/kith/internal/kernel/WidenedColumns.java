package dev.kith.internal.kernel;

import java.lang.foreign.MemorySegment;

/** Measures narrow points or boxes by widening them for the kernel of floats. Not thread-safe. */
record WidenedColumns(Widener widener, ColumnKernel ofFloats) implements ColumnKernel {
    @Override
    public int measure(
            MemorySegment data, long offset, int stride, int count, double[] query, double limit, double[] totals) {
        MemorySegment floats = widener.widenColumns(data, offset, stride, query.length);
        return ofFloats.measure(floats, 0, POINTS, count, query, limit, totals);
    }
}
