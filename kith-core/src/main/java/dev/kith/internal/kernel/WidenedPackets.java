package dev.kith.internal.kernel;

import java.lang.foreign.MemorySegment;

/** Loads narrow points or boxes by widening them for the kernel of floats, which does all else. Not thread-safe. */
record WidenedPackets(Widener widener, PacketKernel ofFloats, int dimensions) implements PacketKernel {
    @Override
    public void load(MemorySegment data, long offset, int stride, double[] origin, float[] columns) {
        ofFloats.load(widener.widenColumns(data, offset, stride, dimensions), 0, ColumnKernel.POINTS, origin, columns);
    }

    @Override
    public void boxes(float[] columns, int count, float[] queries, int[] distances, int[] nearest) {
        ofFloats.boxes(columns, count, queries, distances, nearest);
    }

    @Override
    public int reached(int[] distances, int mask, int[] bounds) {
        return ofFloats.reached(distances, mask, bounds);
    }

    @Override
    public int points(float[] columns, int count, int firstNumber, float[] queries, int[] bounds, int[] log, int end) {
        return ofFloats.points(columns, count, firstNumber, queries, bounds, log, end);
    }

    @Override
    public void merge(int[] log, int from, int to, int[] spare, int[] best, int k, float[] margins, int[] bounds) {
        ofFloats.merge(log, from, to, spare, best, k, margins, bounds);
    }
}
