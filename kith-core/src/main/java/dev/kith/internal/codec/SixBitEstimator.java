package dev.kith.internal.codec;

import static dev.kith.internal.kernel.ResidualKernel.PANEL_ROWS;
import static dev.kith.internal.kernel.ResidualKernel.TILE;
import static dev.kith.internal.kernel.ResidualKernel.WORDS;

import dev.kith.internal.cost.CostModel;
import dev.kith.internal.kernel.ResidualKernel;

/**
 * Estimates from 6-bit codes, at up to twice the speed of floats. Each code's error is measured, so by the triangle
 * inequality the distance between two codes bounds that between their points.
 */
public final class SixBitEstimator implements BlockEstimator {
    private static final int MAX_PANELS = Estimates.CAPACITY / PANEL_ROWS;
    private static final int PRODUCT_STRIDE = MAX_PANELS * WORDS;

    private final ResidualCodes block;
    private final ResidualWriter writer;
    private final ResidualKernel kernel;
    private final int codeLength;
    private final double[] codes;
    private final double[] biases;
    private final float[] weights;
    private final float[] querySquares;
    private final float[] errors;
    private final double[] tile;
    private final double[] products = new double[TILE * PRODUCT_STRIDE];
    private final float[] squares = new float[Estimates.CAPACITY];

    public SixBitEstimator(CodeLayout layout, float[] queries, int count) {
        this.block = ResidualCodes.allocate(layout, layout.newPoints(1), new int[] {0, MAX_PANELS});
        this.writer = new ResidualWriter(block, true);
        this.kernel = ResidualKernel.of(block.data());
        ResidualQuantizer quantizer = new ResidualQuantizer(layout, kernel);
        this.codeLength = quantizer.codeLength();
        this.codes = new double[Math.ceilDiv(count, TILE) * TILE * codeLength];
        this.biases = new double[count];
        this.weights = new float[count];
        this.querySquares = new float[count];
        this.errors = new float[count];
        this.tile = new double[TILE * codeLength];
        for (int query = 0; query < count; query++) {
            quantizer.codeQuery(queries, query, block.centroids(), 0, codes, query * codeLength);
            biases[query] = ResidualKernel.bias(quantizer.evenSum);
            weights[query] = -2 * quantizer.scale;
            querySquares[query] = quantizer.square;
            errors[query] = quantizer.error();
        }
    }

    @Override
    public void estimate(float[] rows, int count, Sink sink) {
        int panels = Math.ceilDiv(count, PANEL_ROWS);
        double rowError = 0;
        for (int panel = 0; panel < panels; panel++) {
            int first = panel * PANEL_ROWS;
            rowError = Math.max(
                    rowError, writer.write(panel, 0, rows, first, Math.min(PANEL_ROWS, count - first), row -> row));
        }
        for (int first = 0; first < errors.length; first += TILE) {
            System.arraycopy(codes, first * codeLength, tile, 0, tile.length);
            kernel.multiplyTile(block.data(), 0, panels, block.pairs(), tile, codeLength, products, PRODUCT_STRIDE);
            for (int query = first; query < Math.min(errors.length, first + TILE); query++) {
                kernel.estimate(
                        block.data(),
                        0,
                        panels,
                        block.pairs(),
                        products,
                        (query - first) * PRODUCT_STRIDE,
                        biases[query],
                        weights[query],
                        querySquares[query],
                        squares);
                sink.accept(query, squares, panels * PANEL_ROWS, rowError + errors[query]);
            }
        }
    }

    @Override
    public double nanos() {
        return CostModel.sixBitRow(2 * block.pairs());
    }
}
