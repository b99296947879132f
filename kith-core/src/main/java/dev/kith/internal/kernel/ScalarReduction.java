package dev.kith.internal.kernel;

import java.lang.foreign.MemorySegment;

/** The scalar twin of {@link VectorReduction}. */
record ScalarReduction(Reduction reduction, RowEncoding encoding) implements ReductionKernel {
    private static final int HALF = STRIPES / 2;

    @Override
    public void rows(MemorySegment data, int[] rows, int count, double[] query, double[] totals) {
        for (int i = 0; i < count; i++) {
            totals[i] = row(data, (long) rows[i] * query.length * encoding.bytes(), query);
        }
    }

    private double row(MemorySegment data, long offset, double[] query) {
        int striped = ReductionKernel.striped(query.length);
        double total = 0;
        for (int stripe = 0; stripe < Math.min(HALF, striped); stripe++) {
            double low = run(0, data, offset, query, stripe, striped, STRIPES);
            double high = run(0, data, offset, query, stripe + HALF, striped, STRIPES);
            total = reduction.join(total, reduction.join(low, high));
        }
        return run(total, data, offset, query, striped, query.length, 1);
    }

    private double run(double total, MemorySegment data, long offset, double[] query, int from, int to, int stride) {
        for (int i = from; i < to; i += stride) {
            total = reduction.step(total, encoding.get(data, offset + (long) i * encoding.bytes()), query[i]);
        }
        return total;
    }
}
