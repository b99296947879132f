package dev.kith.kernel;

import java.lang.foreign.MemorySegment;

/**
 * One {@link Fold} of a query with many points or boxes that are stored by column. Axes are taken in order, as
 * {@link FoldKernel} takes them in short rows.
 */
public interface ColumnKernel {
    /** The points that are measured at once. */
    int POINTS = 32;

    /** The boxes that are measured at once. */
    int BOXES = 16;

    static ColumnKernel points(Fold fold, MemorySegment data, Element element, int dimensions) {
        return of(fold, data, element, dimensions, false);
    }

    /**
     * Measures to the nearest point of each box. A column holds all the lows of an axis, and then all its highs.
     * Rounding is monotonic, so no point's total is below its box's.
     */
    static ColumnKernel boxes(Fold fold, MemorySegment data, Element element, int dimensions) {
        return of(fold, data, element, dimensions, true);
    }

    private static ColumnKernel of(Fold fold, MemorySegment data, Element element, int dimensions, boolean boxes) {
        return Simd.ENABLED && fold.isAlgebraic()
                ? Specializer.copy(
                        VectorColumns.class,
                        ColumnKernel.class,
                        fold,
                        element,
                        Specializer.fixed(dimensions),
                        boxes,
                        data.isMapped())
                : new ScalarColumns(fold, element, boxes);
    }

    /**
     * Writes the totals.
     *
     * @param stride the number of elements from one column to the next
     * @param count how many of the points are real; the others are read, and get a total of infinity
     * @return the first of those whose total is the least, give or take its last five bits; -1 if all exceed the limit
     */
    int measure(MemorySegment data, long offset, int stride, int count, double[] query, double limit, double[] totals);
}
