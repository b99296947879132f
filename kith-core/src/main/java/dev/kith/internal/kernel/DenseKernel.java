package dev.kith.internal.kernel;

import java.lang.foreign.MemorySegment;

/** Arithmetic on arrays of floats, for estimates and projections. */
public interface DenseKernel {
    DenseKernel INSTANCE = Simd.ENABLED ? new VectorDense() : new ScalarDense();

    /** The columns in one panel of a packed matrix. */
    int PANEL_COLUMNS = 32;

    int STRIPES = 16;

    /**
     * Multiplies {@code count} rows by a matrix. Each product is summed from first term to last.
     *
     * @param panels the matrix in panels of 32 columns, each panel row after row
     * @param products gets each row's products for all panels, {@code productStride} apart
     */
    void multiply(
            float[] rows, int rowStride, int count, float[] panels, int inner, float[] products, int productStride);

    /** The dot product, summed in 16 stripes, for which {@code stripes} is scratch space. */
    float dot(float[] left, int leftAt, float[] right, int rightAt, int length, float[] stripes);

    /** Reads {@code count} floats, a multiple of {@link #STRIPES}, and adds a term to each. */
    void load(MemorySegment data, long offset, int count, float term, float[] values, int at);

    /** Deals out values that are not negative in turn, and writes the least of each bucket. Both counts are multiples of 16. */
    void bucketMinima(float[] values, int count, float[] least, int buckets);

    /** Lists, in rising order, the places of those of {@code count} values that are at most the limit. */
    int atMost(float[] values, int from, int count, float limit, int[] places);

    /** The least of the first {@code count} values, a multiple of {@link #STRIPES}; or 0 if that is more. */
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
