package dev.kith.kernel;

import java.lang.foreign.MemorySegment;
import java.util.Arrays;

/** The scalar twin of {@link VectorColumns}. */
record ScalarColumns(Fold fold, Element element, boolean boxes) implements ColumnKernel {
    @Override
    public int measure(
            MemorySegment data, long offset, int stride, int count, double[] query, double limit, double[] totals) {
        long bytes = element.bytes();
        long least = Long.MAX_VALUE;
        for (int i = 0; i < count; i++) {
            double total = 0;
            for (int axis = 0; axis < query.length; axis++) {
                long at = offset + ((long) axis * stride + i) * bytes;
                double value = element.get(data, at);
                if (boxes) {
                    value = Math.min(Math.max(query[axis], value), element.get(data, at + BOXES * bytes));
                }
                total = fold.step(total, value, query[axis]);
            }
            totals[i] = total;
            least = Math.min(least, (Double.doubleToRawLongBits(total) & -POINTS) | i);
        }
        Arrays.fill(totals, count, totals.length, Double.POSITIVE_INFINITY);
        return Double.longBitsToDouble(least & -POINTS) <= limit ? (int) least & (POINTS - 1) : -1;
    }
}
