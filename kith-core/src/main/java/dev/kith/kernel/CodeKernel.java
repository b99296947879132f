package dev.kith.kernel;

import java.lang.foreign.MemorySegment;

/**
 * Dot products of 8-bit codes in 16-bit lanes, which hold twice as many numbers as float lanes do.
 *
 * <p>A point's coordinates fall into four quarters A, B, C and D, and one <em>step</em> takes a coordinate of each. A
 * stored row has two shorts for a step, A + 256 C and B + 256 D. A query has two ints, which hold the shorts (A, B) and
 * (C - 256 A, D - 256 B). Multiplying the first by the row's shorts as they are, and the second by their high bytes,
 * gives all four products modulo 2^16, so the low bytes are never unpacked. Sums may wrap on the way: only the total of
 * each <em>block</em> of steps must fit a short, which the caller ensures by its choice of scale.
 *
 * <p>A <em>panel</em> holds 32 rows: for each step their pairs of shorts, then their squared lengths and then their
 * scales as floats.
 */
public interface CodeKernel {
    CodeKernel INSTANCE = Simd.ENABLED ? new VectorCodes() : new ScalarCodes();

    int PANEL_ROWS = 32;
    int STEP_BYTES = PANEL_ROWS * Integer.BYTES;

    /** The queries that {@link #dotsOfTile} serves at once. */
    int TILE = 4;

    /** The ints from one step of a tile's queries to the next. */
    int TILE_WORDS = 2 * TILE;

    /** The shorts that one query's totals for one block of one panel take. */
    int BLOCK_SHORTS = 2 * PANEL_ROWS;

    static long panelBytes(int steps) {
        return (steps + 2L) * STEP_BYTES;
    }

    /**
     * Writes the block totals of consecutive panels for all queries of a tile, by panel, block and query.
     *
     * @param words for each step, the two ints of each query
     */
    void dotsOfTile(
            MemorySegment codes, long offset, int panels, int blocks, int blockSteps, int[] words, short[] dots);

    /** Does the same for the first query of the tile alone. */
    void dotsOfFirst(
            MemorySegment codes, long offset, int panels, int blocks, int blockSteps, int[] words, short[] dots);

    /**
     * Turns one query's block totals into squared distances between the coded points.
     *
     * @param square the coded query's squared length
     * @param scale the length of one unit of the query's code
     * @return the least of them
     */
    float squares(
            MemorySegment codes,
            long offset,
            int panels,
            int blocks,
            int blockSteps,
            short[] dots,
            int query,
            float square,
            float scale,
            float[] squares,
            int at);
}
