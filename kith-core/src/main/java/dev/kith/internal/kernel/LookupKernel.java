package dev.kith.internal.kernel;

import java.lang.foreign.MemorySegment;

/** Product quantization: fills a query's tables, and sums the entries that rows' 4-bit codes pick from them. */
public interface LookupKernel {
    /** Serves all but {@link #estimate} on mapped codes. */
    LookupKernel INSTANCE = of(MemorySegment.NULL);

    /** The rows of a block. For each pair of subspaces it has their bytes, the even one low; and then their floats. */
    int BLOCK = 64;

    /** The entries of a table for 4-bit codes. */
    int ENTRIES = 16;

    static LookupKernel of(MemorySegment codes) {
        return Simd.ENABLED
                ? Specializer.copy(VectorLookup.class, LookupKernel.class, codes.isMapped())
                : new ScalarLookup();
    }

    static long blockBytes(int rowBytes) {
        return (long) BLOCK * (rowBytes + Float.BYTES);
    }

    /** Which byte holds a row's codes. Rows are interleaved so that shifts alone separate their sums, in order. */
    static int byteOf(int row) {
        return row % (BLOCK / 4) * 4 + row / (BLOCK / 4);
    }

    /**
     * Sets each entry to its {@code base} plus the product of the point's subspace with a word, added column by column.
     *
     * @param words for each column, that coordinate of every word of its subspace
     * @param entries the words of a subspace, a multiple of {@link #ENTRIES}
     * @return the largest magnitude of an entry
     */
    float fill(float[] point, float[] words, float[] base, int entries, float[] tables);

    /** The room that {@link #round} takes for one table. */
    int tableBytes();

    /** Rounds entries times {@code factor} to whole numbers, raised by {@code middle}. */
    void round(float[] entries, float factor, int middle, byte[] tables);

    /**
     * Estimates each row of a block as {@code base}, plus {@code weight} times its float, plus {@code step} times its
     * entries, and as at least 0. No entry may pass 7 bits, and no sum of them 16.
     *
     * @param tables from {@link #round}, followed by {@link #BLOCK} spare bytes
     */
    void estimate(
            MemorySegment codes,
            long offset,
            int pairs,
            byte[] tables,
            float base,
            float weight,
            float step,
            float[] estimates,
            int at);
}
