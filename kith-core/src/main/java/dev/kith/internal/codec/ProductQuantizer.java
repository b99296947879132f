package dev.kith.internal.codec;

import static dev.kith.internal.kernel.LookupKernel.BLOCK;

/** Encodes each point's residual from the centroid of its list as {@link PqCodes}. */
final class ProductQuantizer implements Quantizer {
    private final PqCodes table;
    private final Codebook codebook;
    private final Codebook.Tables tables;
    private final float[] centroids;
    private final int stride;
    private final float[] residual;

    ProductQuantizer(PqCodes table, Codebook codebook, float[] centroids, QuantizerTransform transform) {
        this.table = table;
        this.codebook = codebook;
        this.tables = new Codebook.Tables(codebook);
        this.centroids = centroids;
        this.stride = transform.layout().stride();
        this.residual = new float[transform.space().dimensions()];
    }

    @Override
    public void encode(float[] points, int point, int position) {
        int list = PqCodes.listOf(table.starts(), position);
        int centroid = list * stride;
        for (int column = 0; column < residual.length; column++) {
            residual[column] = points[point * stride + column] - centroids[centroid + column];
        }
        int[] code = tables.encode(residual, 0, residual.length);
        double product = 0;
        for (int column = 0; column < residual.length; column++) {
            product += centroids[centroid + column] * codebook.decode(code, column);
        }
        long slot = (long) table.firstBlocks()[list] * BLOCK + position - table.starts()[list];
        table.write(slot, codebook, code, (float) (2 * product));
    }
}
