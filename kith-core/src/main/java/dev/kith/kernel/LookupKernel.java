package dev.kith.kernel;

import java.lang.foreign.MemorySegment;

/** Product quantization: fills a query's tables, and sums the entries that rows' 4-bit codes pick from them. */
public interface LookupKernel {
    LookupKernel INSTANCE = Simd.ENABLED ? new VectorLookup() : new ScalarLookup();

    /** The rows of a block. A block has this many bytes for each pair of subspaces, the even one in the low bits. */
    int BLOCK = 64;

    /** The entries of a table for 4-bit codes. */
    int ENTRIES = 16;

    /** Which byte holds a row's codes. Rows are dealt out so that their sums come apart in order, by shifts alone. */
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

    /**
     * Sums the unsigned entries that each row of a block picks. No sum may pass 16 bits.
     *
     * @param tables 16 bytes for each subspace, followed by {@link #BLOCK} spare ones
     * @param sums receives two rows in each int: in the low and high half of {@code sums[i]} rows i and 32 + i
     */
    void sum(MemorySegment codes, long offset, int pairs, byte[] tables, int[] sums);

    /**
     * Estimates each row of a block as {@code step * sum + weight * constant}.
     *
     * @return the mask of the rows whose estimate is at most the limit
     */
    long estimate(
            int[] sums, float step, MemorySegment constants, long offset, float weight, float limit, float[] estimates);
}
