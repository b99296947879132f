package dev.kith.internal.kernel;

import java.lang.foreign.MemorySegment;

/** The scalar twin of {@link VectorColumns}. */
record ScalarColumns(Reduction reduction, RowEncoding encoding, Target target) implements ColumnKernel {
    @Override
    public int measure(
            MemorySegment data, long offset, int stride, int count, double[] query, double limit, double[] totals) {
        long bytes = encoding.bytes();
        int least = Integer.MAX_VALUE;
        for (int i = 0; i < count; i++) {
            double total = 0;
            for (int axis = 0; axis < query.length; axis++) {
                long at = offset + ((long) axis * stride + i) * bytes;
                double gap = encoding.get(data, at) - query[axis];
                if (target != Target.POINTS) {
                    double outside = Math.max(0, Math.max(gap, query[axis] - encoding.get(data, at + BOXES * bytes)));
                    gap = target == Target.EXACT_BOXES
                            ? outside
                            : Double.longBitsToDouble(Double.doubleToRawLongBits(outside) & UPPER_HALF);
                }
                total = reduction.step(total, gap, 0);
            }
            totals[i] = total;
            least = Math.min(least, ((int) (Double.doubleToRawLongBits(total) >> Integer.SIZE) & -POINTS) | i);
        }
        return ColumnKernel.nearest(least, limit);
    }
}
