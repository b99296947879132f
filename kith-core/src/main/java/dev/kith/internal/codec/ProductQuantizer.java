package dev.kith.internal.codec;

import static dev.kith.internal.kernel.LookupKernel.BLOCK;

import dev.kith.internal.linalg.Grouping;

/** Encodes each point's residual from the centroid of its list as {@link PqCodes}. */
final class ProductQuantizer implements Quantizer {
    private final PqCodes table;
    private final Codebook.Tables tables;
    private final int stride;
    private final float[] residual;

    ProductQuantizer(PqCodes table) {
        this.table = table;
        this.tables = new Codebook.Tables(table.codebook());
        this.stride = table.layout().stride();
        this.residual = new float[table.columns()];
    }

    @Override
    public void encode(float[] points, int point, int position) {
        int list = Grouping.groupAt(table.starts(), position);
        float[] centroids = table.centroids();
        float scale = table.scales()[list];
        for (int column = 0; column < residual.length; column++) {
            residual[column] = (points[point * stride + column] - centroids[list * stride + column]) / scale;
        }
        int[] code = tables.encode(residual, 0, residual.length);
        // With the tables' s (|w|² - 2 q·w), this makes s² |w|² - 2 s (q - c)·w.
        double constant = 0;
        for (int column = 0; column < residual.length; column++) {
            double word = table.codebook().decode(code, column);
            constant += scale * word * (2 * centroids[list * stride + column] + (scale - 1) * word);
        }
        table.write((long) table.firstBlocks()[list] * BLOCK + position - table.starts()[list], code, (float) constant);
    }
}
