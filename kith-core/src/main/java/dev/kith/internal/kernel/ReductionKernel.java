package dev.kith.internal.kernel;

import java.lang.foreign.MemorySegment;

/** One {@link Reduction} over stored points of one {@link RowEncoding} type, always in double precision. */
public interface ReductionKernel {
    /** From this many dimensions on, {@link #rows} sums in stripes. Below, it agrees bit for bit with a plain loop. */
    int STRIPES = 16;

    /** The kernel for dense rows. Threads may share it unless the encoding is narrow. */
    static ReductionKernel of(Reduction reduction, MemorySegment data, RowEncoding encoding, int dimensions) {
        if (encoding.isNarrow()) {
            return new WidenedReduction(reduction, data, encoding, dimensions);
        }
        return Simd.ENABLED && reduction.isAlgebraic()
                ? Specializer.copy(
                        VectorReduction.class,
                        ReductionKernel.class,
                        reduction,
                        encoding,
                        Specializer.fixed(dimensions),
                        data.isMapped())
                : new ScalarReduction(reduction, encoding);
    }

    /**
     * Reduces the query with each of the listed rows.
     *
     * <p>The order of the additions is fixed, so that no vector width changes a result. Coordinate i of the leading
     * multiple of 8 goes to stripe i mod 16. Stripes s and s + 8 are joined, those eight totals are joined from left to
     * right, and the remaining coordinates follow.
     */
    void rows(MemorySegment data, int[] rows, int count, double[] query, double[] totals);

    /** How many of a row's coordinates are summed in stripes. */
    static int striped(int dimensions) {
        return dimensions < STRIPES ? 0 : dimensions & -(STRIPES / 2);
    }
}
