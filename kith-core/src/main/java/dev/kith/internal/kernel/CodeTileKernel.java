package dev.kith.internal.kernel;

import java.lang.foreign.MemorySegment;
import org.jspecify.annotations.Nullable;

/** {@link CodeKernel} for {@link #TILE} queries at a time, which share each load of the codes. */
public interface CodeTileKernel {
    int TILE = 4;

    /** The most panels in a call. */
    int TILE_PANELS = 16;

    /** How far apart the queries are in the arrays of dot products and totals. */
    int TILE_ROWS = TILE_PANELS * CodeKernel.PANEL_ROWS;

    /** There is no scalar twin: without vectors, sharing loads saves nothing. */
    static @Nullable CodeTileKernel of(int steps, MemorySegment codes) {
        return Simd.ENABLED
                ? Specializer.copy(VectorCodeTiles.class, CodeTileKernel.class, steps, codes.isMapped())
                : null;
    }

    /**
     * Multiplies one stage of the panels in a mask by all the queries.
     *
     * @param queries each query's {@link CodeKernel#STAGE_WORDS} ints for this stage
     * @param dots gets the bits of two shorts for each query and row, whose sum is their dot product
     */
    void multiply(MemorySegment codes, long offset, long panels, int[] queries, float[] dots);

    /** Finishes {@link CodeKernel#advance} for one of the queries, with the same bits. */
    long advance(
            MemorySegment codes,
            long offset,
            long panels,
            int[] queries,
            int member,
            float limit,
            float[] dots,
            float[] totals);
}
