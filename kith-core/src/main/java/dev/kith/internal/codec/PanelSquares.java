package dev.kith.internal.codec;

import dev.kith.internal.kernel.DenseKernel;
import dev.kith.internal.linalg.PackedMatrix;

/** {@link FloatSquares} by the vector kernels' tiles. */
final class PanelSquares extends FloatSquares {
    private final float[] group;
    private final float[] products;
    private final float[] squares;

    /** One cache line more than a block, so that the queries' products do not all fall in the same cache sets. */
    private final int productStride;

    private PackedMatrix rows = new PackedMatrix(new float[0], 1);

    PanelSquares(CodeLayout layout, int blockSize, int groupSize) {
        super(layout, blockSize);
        this.group = layout.newPoints(groupSize);
        this.productStride = blockSize + DenseKernel.STRIPES;
        this.products = new float[groupSize * productStride];
        this.squares = new float[blockSize];
    }

    @Override
    void pack(float[] points, int count) {
        rows = PackedMatrix.of(points, count, stride, stride);
    }

    @Override
    public void multiply(int firstQuery, int members) {
        System.arraycopy(queries, firstQuery * stride, group, 0, members * stride);
        rows.multiply(group, stride, members, products, productStride);
    }

    @Override
    public float[] squares(int firstQuery, int member) {
        DenseKernel.INSTANCE.toSquares(
                products, member * productStride, rowSquares, querySquares[firstQuery + member], width, squares);
        return squares;
    }
}
