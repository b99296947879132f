package dev.kith.internal.kernel;

/**
 * Multiplies codes as {@link ResidualKernel} does, with a field for each of several rows in a double, and only marks
 * the products that reach a threshold. Terms are added to the fields as integers, after which the top bit of a field is
 * its mark. There is no scalar twin: without vectors, a scan keeps to floats.
 *
 * <p>A <em>word</em> is one such double, and a <em>panel</em> holds two vectors of words for each axis. A <em>tile</em>
 * holds one double of four queries for each axis.
 */
public interface MarkKernel {
    /** The doubles of a vector, or 0 without vectors. */
    int LANES = Simd.bits() / Double.SIZE;

    int PANEL_WORDS = 2 * LANES;

    int TILE = 4;

    /** The tiles of a call are a multiple of this. The widest vectors come with twice the registers. */
    int TILES_PER_PASS = LANES >= 8 ? 2 : 1;

    static MarkKernel create() {
        return new VectorMarks();
    }

    /**
     * Marks each pair of a panel's row and a query whose dot product, less the row's term and plus the query's, is not
     * negative. That sum must be below half the range of a field. One that falls short of the field may be marked too,
     * and borrows from the next row's.
     *
     * @param tops the top bit of each field
     * @param rowTerms for each word, a term in each field
     * @param queryTerms for each query, its term in all fields
     * @param marks gets {@link #LANES} longs for each panel and tile. A mark is shifted down by twice the query's place
     *     in its tile, plus 1 for the panel's second vector.
     */
    void mark(
            long tops,
            double[] rows,
            long[] rowTerms,
            int panel,
            double[] queries,
            long[] queryTerms,
            int tiles,
            int axes,
            long[] marks);
}
