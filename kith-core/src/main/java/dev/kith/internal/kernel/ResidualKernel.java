package dev.kith.internal.kernel;

import java.lang.foreign.MemorySegment;

/**
 * Estimates squared distances from 6-bit codes, with four products in each lane of a fused multiply-add.
 *
 * <p>The 52 fraction bits of a double hold a 13-bit <em>field</em> for each of four rows. Multiplying that double by a
 * whole number, and adding, works on all four fields at once and is exact. A code is shorter than 64, so by the
 * Cauchy-Schwarz inequality a dot product fits its field. A stored field holds two coordinates, each raised by 32: the
 * even one in its low 6 bits and the odd one above it.
 *
 * <p>A <em>panel</em> holds 32 rows: eight doubles for each pair of coordinates, and then the rows' scales, squared
 * lengths and numbers.
 */
public interface ResidualKernel {
    int PANEL_ROWS = 32;
    int FIELDS = 4;
    int FIELD_BITS = 13;
    int CODE_BITS = 6;
    int CODE_BIAS = 1 << (CODE_BITS - 1);

    /** The doubles that hold one pair of coordinates, or one query's dot products, for a panel. */
    int WORDS = PANEL_ROWS / FIELDS;

    /** The queries that share a pass over the codes. */
    int TILE = 4;

    /** A 1 in each field. */
    long ONES = 1L | 1L << FIELD_BITS | 1L << (2 * FIELD_BITS) | 1L << (3 * FIELD_BITS);

    /** Clears the even coordinates of a stored double. */
    long ODD_MASK = ~(((1L << CODE_BITS) - 1) * ONES);

    /** What that leaves if the odd coordinates are zero. Adding 2^52 puts a whole number in the fraction bits. */
    double ODD_ZERO = 0x1p52 + (double) ((CODE_BIAS << CODE_BITS) * ONES);

    /** Half the range of a field. A dot product is raised by this before it is read. */
    int PRODUCT_BIAS = 1 << (FIELD_BITS - 1);

    /** Separates the two sums that {@link #round} returns. */
    int EVEN_WEIGHT = 1 << 16;

    /** An odd coordinate is stored 64 times as large, so a query's is scaled by this. */
    double ODD_UNIT = 1.0 / (1 << CODE_BITS);

    static ResidualKernel of(MemorySegment codes) {
        return Simd.ENABLED
                ? Specializer.copy(VectorResiduals.class, ResidualKernel.class, codes.isMapped())
                : new ScalarResiduals();
    }

    /** Where a panel's scales start. */
    static long termsOffset(int pairs) {
        return (long) pairs * WORDS * Double.BYTES;
    }

    static long panelBytes(int pairs) {
        return termsOffset(pairs) + 3L * PANEL_ROWS * Float.BYTES;
    }

    /** The row of a panel that has a field of a word. In this order, the fields come apart by shifts alone. */
    static int rowOf(int word, int field) {
        return field % 2 * (PANEL_ROWS / 2) + 2 * word + field / 2;
    }

    /** The {@code bias} of {@link #estimate}. It also cancels the 32 that the rows' even coordinates still carry. */
    static double bias(int evenSum) {
        return 0x1p52 + (double) ((PRODUCT_BIAS - CODE_BIAS * evenSum) * ONES);
    }

    /**
     * Rounds the values, a multiple of 16, times {@code factor}, and scales the odd ones by {@link #ODD_UNIT}.
     *
     * @param rounded scratch space
     * @return the squared length of the code before that scaling, plus {@link #EVEN_WEIGHT} times the sum of its even
     *     coordinates
     */
    int round(float[] values, float factor, float[] rounded, double[] code, int at);

    /**
     * Multiplies consecutive panels by the codes of {@link #TILE} queries.
     *
     * @param queries the codes, {@code queryStride} apart
     * @param products gets {@link #WORDS} doubles for each panel, {@code productStride} apart for each query, and needs
     *     room for an even number of panels
     */
    void multiplyTile(
            MemorySegment codes,
            long offset,
            int panels,
            int pairs,
            double[] queries,
            int queryStride,
            double[] products,
            int productStride);

    /** The same for one query. */
    void multiply(MemorySegment codes, long offset, int panels, int pairs, double[] query, double[] products);

    /**
     * Turns one query's products into squared distances that are not negative.
     *
     * @param weight minus twice the scale of the query's code
     * @param square the squared length that the query's code stands for
     */
    void estimate(
            MemorySegment codes,
            long offset,
            int panels,
            int pairs,
            double[] products,
            int from,
            double bias,
            float weight,
            float square,
            float[] estimates);
}
