package dev.kith.internal.codec;

import dev.kith.internal.kernel.DenseKernel;
import dev.kith.internal.kernel.Simd;
import dev.kith.internal.linalg.PackedMatrix;
import java.util.Arrays;

/**
 * Lower bounds of the squared distances from a group of queries to a block of rows, by a matrix product of floats. Only
 * rounding separates them from the distances between the points. They may be negative. Not thread-safe.
 */
public abstract sealed class FloatSquares permits PanelSquares, ColumnSquares {
    /** The root of a bound can be this much too long, since products of smaller floats underflow. */
    public static final double ERROR = 1e-15;

    final int stride;

    /** Infinite past the last row. */
    final float[] rowSquares;

    /** What is left of a squared length when all that rounding can add to a squared distance is taken off. */
    private final float shrink;

    private final float[] stripes = new float[DenseKernel.STRIPES];
    float[] queries = {};
    float[] querySquares = {};
    int width;

    FloatSquares(CodeLayout layout, int blockSize) {
        this.stride = layout.stride();
        this.rowSquares = new float[blockSize];
        this.shrink = 1 - 2 * PackedMatrix.rounding(stride);
    }

    /** For blocks whose size is a multiple of {@link DenseKernel#PANEL_COLUMNS}. */
    public static FloatSquares of(CodeLayout layout, int blockSize, int groupSize) {
        return Simd.ENABLED
                ? new PanelSquares(layout, blockSize, groupSize)
                : new ColumnSquares(layout, blockSize, groupSize);
    }

    /** Takes the points of all the groups. */
    public final void setQueries(float[] points, int count) {
        queries = points;
        querySquares = new float[count];
        measure(points, count, querySquares);
    }

    public final void setRows(float[] points, int count) {
        width = Math.ceilDiv(count, DenseKernel.PANEL_COLUMNS) * DenseKernel.PANEL_COLUMNS;
        measure(points, count, rowSquares);
        Arrays.fill(rowSquares, count, width, Float.POSITIVE_INFINITY);
        pack(points, count);
    }

    /** How many bounds a query gets: the rows, and then infinities up to a multiple of 32. */
    public final int width() {
        return width;
    }

    abstract void pack(float[] points, int count);

    /** Multiplies the rows by a group of queries. */
    public abstract void multiply(int firstQuery, int members);

    /** The bounds for one query of that group, which the caller may overwrite. They last until the next call. */
    public abstract float[] squares(int firstQuery, int member);

    private void measure(float[] points, int count, float[] into) {
        for (int i = 0; i < count; i++) {
            into[i] = shrink * DenseKernel.INSTANCE.dot(points, i * stride, points, i * stride, stride, stripes);
        }
    }
}
