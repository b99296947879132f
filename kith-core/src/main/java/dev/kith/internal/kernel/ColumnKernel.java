package dev.kith.internal.kernel;

import java.lang.foreign.MemorySegment;

/**
 * One {@link Reduction} of a query with many points or boxes that are stored by column. Axes are taken in order, as
 * {@link ReductionKernel} takes them in short rows.
 */
public interface ColumnKernel {
    /** The points that are measured at once. */
    int POINTS = 32;

    /** The boxes that are measured at once. */
    int BOXES = 16;

    /** The bits that are kept of the gap to a box. */
    long UPPER_HALF = -1L << Integer.SIZE;

    /** What a kernel measures to. */
    enum Target {
        POINTS,

        /**
         * The nearest point of each box. A column holds all the lows of an axis, and then all its highs. Gaps are rounded
         * down to 20 bits and rounding is monotonic, so no point's total is below its box's.
         */
        BOXES,

        /** The same with every bit of the gaps, which is slower. */
        EXACT_BOXES,

        /** The farthest corner of each box, with every bit. No point's total is above its box's. */
        FARTHEST_CORNERS
    }

    static ColumnKernel of(
            Target target, Reduction reduction, MemorySegment data, RowEncoding encoding, int dimensions) {
        if (encoding.isNarrow()) {
            Widener widener = new Widener(encoding, data, dimensions * POINTS);
            return new WidenedColumns(widener, of(target, reduction, widener.floats(), RowEncoding.FLOAT, dimensions));
        }
        return Simd.ENABLED && reduction.isAlgebraic()
                ? Specializer.copy(
                        VectorColumns.class,
                        ColumnKernel.class,
                        reduction,
                        encoding,
                        Specializer.fixed(dimensions),
                        target,
                        data.isMapped())
                : new ScalarColumns(reduction, encoding, target, dimensions);
    }

    /**
     * Writes the totals.
     *
     * @param stride the number of elements from one column to the next
     * @param count how many of the points are real; the others are read, and their totals mean nothing
     * @return the first of those whose total is the least, to within 2^-15 of it; -1 if all clearly exceed the limit
     */
    int measure(MemorySegment data, long offset, int stride, int count, double[] query, double limit, double[] totals);

    /** What {@link #measure} returns, given the upper int of the least total with its lane in the last five bits. */
    static int nearest(int tag, double limit) {
        return Double.longBitsToDouble((long) (tag & -POINTS) << Integer.SIZE) <= limit ? tag & (POINTS - 1) : -1;
    }
}
