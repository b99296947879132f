package dev.kith.internal.kernel;

import java.lang.foreign.MemorySegment;

/** The steps of placing points for a graph, and of choosing and encoding its edges, on points of a multiple of 64 floats. */
public interface EdgeKernel {
    EdgeKernel INSTANCE = Simd.ENABLED ? new VectorEdges() : new ScalarEdges();

    /** The length of a rounded direction. The dot product of two then fits a short, whatever wraps on the way. */
    int UNIT = 170;

    int DOTS = 4;

    /** Writes the stored point at an offset, less {@code origin}, and returns the squared length of that. */
    float subtract(MemorySegment points, long offset, float[] origin, float[] residual, float[] stripes);

    /** Rounds a residual times a factor to shorts, two to an int, in an order that is the kernel's own. */
    void round(float[] residual, float factor, int[] direction);

    /** Writes the dot products of a direction from {@link #round} with {@link #DOTS} others, which start at {@code from}. */
    void dots(int[] direction, int[][] others, int from, int[] products);

    /**
     * Writes a byte for each 8 coordinates, {@code stride} apart, with a bit set for each that is positive.
     *
     * @param stripes gets 16 partial sums of the residual's magnitudes, and then 16 of the point times those signs
     */
    void signs(float[] residual, float[] point, byte[] bits, int at, int stride, float[] stripes);

    /**
     * Multiplies one point by a matrix. Each product is summed from first term to last.
     *
     * @param values the point's non-zeros, or one zero if it has none
     * @param rows the row of the matrix for each of those
     * @param pairs panels of 32 columns, each row after row in 16 {@link PackedHalves}: a column and the one 16 further
     */
    void project(float[] values, int[] rows, int count, int[] pairs, int inner, float[] products);

    /**
     * One pass of a random rotation. The first half of a point, times the signs, is added to its second half, which is
     * first shifted around, and the second half becomes the difference.
     *
     * @param second the second half, twice in a row, so that a shift is an offset
     * @param next gets the new second half in the same form
     */
    void butterfly(float[] first, float[] second, int shift, float[] signs, int signsAt, float[] next);
}
