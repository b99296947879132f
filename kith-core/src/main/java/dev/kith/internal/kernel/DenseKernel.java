package dev.kith.internal.kernel;

import java.lang.foreign.MemorySegment;

/** Arithmetic on arrays of floats, for estimates and projections. */
public interface DenseKernel {
    DenseKernel INSTANCE = Simd.ENABLED ? new VectorDense() : new ScalarDense();

    /** The columns in one panel of a packed matrix. */
    int PANEL_COLUMNS = 32;

    int STRIPES = 16;

    /**
     * Multiplies {@code count} rows by a matrix. Each product is summed from first term to last, by fused multiply-adds.
     *
     * @param panels the matrix in panels of 32 columns, each panel row after row
     * @param products gets each row's products for all panels, {@code productStride} apart
     */
    void multiply(
            float[] rows, int rowStride, int count, float[] panels, int inner, float[] products, int productStride);

    /** The dot product, summed in 16 stripes, for which {@code stripes} is scratch space. */
    float dot(float[] left, int leftAt, float[] right, int rightAt, int length, float[] stripes);

    /** Writes the difference of two points from 0 on, and returns its squared length as {@link #dot} would. */
    float subtract(float[] left, int leftAt, float[] right, int rightAt, int length, float[] gap, float[] stripes);

    /** Turns a multiple of 16 dot products into squared distances that are not negative, given the squared lengths. */
    void toSquares(float[] products, int from, float[] rowSquares, float square, int count, float[] squares);

    /** Reads {@code count} floats, a multiple of {@link #STRIPES}, and adds a term to each. */
    void load(MemorySegment data, long offset, int count, float term, float[] values, int at);

    /** Lists, in rising order, the places of those of {@code count} values that are at most the limit. */
    int atMost(float[] values, int from, int count, float limit, int[] places);

    /** The least of the first {@code count} values, a multiple of {@link #STRIPES}; or 0 if that is negative. */
    float least(float[] values, int count);

    /** How many of the first {@code count} values are at most the limit. */
    int countAtMost(float[] values, int count, float limit);

    /** Adds up 16 stripes in a fixed order. */
    static float sum(float[] stripes, int at) {
        float a = (stripes[at] + stripes[at + 1]) + (stripes[at + 2] + stripes[at + 3]);
        float b = (stripes[at + 4] + stripes[at + 5]) + (stripes[at + 6] + stripes[at + 7]);
        float c = (stripes[at + 8] + stripes[at + 9]) + (stripes[at + 10] + stripes[at + 11]);
        float d = (stripes[at + 12] + stripes[at + 13]) + (stripes[at + 14] + stripes[at + 15]);
        return (a + b) + (c + d);
    }
}
