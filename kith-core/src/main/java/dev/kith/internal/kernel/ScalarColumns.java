package dev.kith.internal.kernel;

import java.lang.foreign.MemorySegment;
import java.util.Arrays;

/** The scalar twin of {@link VectorColumns}. It copies the columns out, since only optimised code reads a segment fast. */
record ScalarColumns(Reduction reduction, RowEncoding encoding, Target target, double[] values, double[] gaps)
        implements ColumnKernel {
    ScalarColumns(Reduction reduction, RowEncoding encoding, Target target, int dimensions) {
        this(reduction, encoding, target, new double[dimensions * POINTS], new double[POINTS]);
    }

    @Override
    public int measure(
            MemorySegment data, long offset, int stride, int count, double[] query, double limit, double[] totals) {
        int width = copy(data, offset, stride, query.length);
        Arrays.fill(totals, 0, count, 0);
        for (int axis = 0; axis < query.length; axis++) {
            if (target == Target.POINTS) {
                addTerms(values, axis * width, count, query[axis], totals);
            } else {
                if (target == Target.FARTHEST_CORNERS) {
                    findFarGaps(axis * width, query[axis]);
                } else {
                    findGaps(axis * width, query[axis]);
                }
                addTerms(gaps, 0, count, 0, totals);
            }
        }
        int least = Integer.MAX_VALUE;
        for (int i = 0; i < count; i++) {
            least = Math.min(least, ((int) (Double.doubleToRawLongBits(totals[i]) >> Integer.SIZE) & -POINTS) | i);
        }
        return ColumnKernel.nearest(least, limit);
    }

    /** Returns how far apart the columns then are. Only a run of equal rows has longer ones than fit. */
    private int copy(MemorySegment data, long offset, int stride, int axes) {
        if (stride <= POINTS) {
            encoding.getAll(data, offset, values, 0, axes * stride);
            return stride;
        }
        for (int axis = 0; axis < axes; axis++) {
            encoding.getAll(data, offset + (long) axis * stride * encoding.bytes(), values, axis * POINTS, POINTS);
        }
        return POINTS;
    }

    private void findGaps(int from, double asked) {
        long kept = target == Target.EXACT_BOXES ? -1 : UPPER_HALF;
        for (int i = 0; i < BOXES; i++) {
            // At most one of the two is positive, and its sign bit clears the other.
            long below = Double.doubleToRawLongBits(values[from + i] - asked);
            long above = Double.doubleToRawLongBits(asked - values[from + BOXES + i]);
            gaps[i] = Double.longBitsToDouble(((below & ~(below >> 63)) | (above & ~(above >> 63))) & kept);
        }
    }

    private void findFarGaps(int from, double asked) {
        for (int i = 0; i < BOXES; i++) {
            gaps[i] = Math.min(values[from + i] - asked, asked - values[from + BOXES + i]);
        }
    }

    private void addTerms(double[] column, int from, int count, double asked, double[] totals) {
        if (reduction.term() == Reduction.Term.SQUARE) {
            for (int i = 0; i < count; i++) {
                totals[i] += (column[from + i] - asked) * (column[from + i] - asked);
            }
        } else {
            for (int i = 0; i < count; i++) {
                totals[i] = reduction.step(totals[i], column[from + i], asked);
            }
        }
    }
}
