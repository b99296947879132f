package dev.kith.internal.codec;

import static dev.kith.internal.kernel.ResidualKernel.PANEL_ROWS;
import static dev.kith.internal.kernel.ResidualKernel.TILE;
import static dev.kith.internal.kernel.ResidualKernel.WORDS;

import dev.kith.internal.cost.CostModel;
import dev.kith.internal.kernel.ResidualKernel;

/**
 * Scans {@link ResidualCodes} for four queries at a time. A query is coded anew for each list, as its residual from the
 * centroid, so the precision follows the size of the list.
 */
final class ResidualScorer implements ListScorer {
    private static final int MAX_PANELS = Estimates.CAPACITY / PANEL_ROWS;
    private static final int PRODUCT_STRIDE = MAX_PANELS * WORDS;

    private final ResidualCodes codes;
    private final ResidualKernel kernel;
    private final ResidualQuantizer quantizer;
    private final int pairs;
    private final double[] queryCodes;
    private final double[] biases = new double[TILE];
    private final float[] scales = new float[TILE];
    private final float[] squares = new float[TILE];
    private final double[] products = new double[TILE * PRODUCT_STRIDE];
    private final Estimates estimates = new Estimates();

    ResidualScorer(ResidualCodes codes) {
        this.codes = codes;
        this.kernel = ResidualKernel.of(codes.data());
        this.quantizer = new ResidualQuantizer(codes.layout(), kernel);
        this.pairs = codes.pairs();
        this.queryCodes = new double[TILE * quantizer.codeLength()];
    }

    @Override
    public void scan(int list, float[] points, int[] queries, int from, int to, Sink sink) {
        int firstPanel = codes.firstPanels()[list];
        int endPanel = codes.firstPanels()[list + 1];
        for (int first = from; first < to; first += TILE) {
            int members = Math.min(TILE, to - first);
            for (int member = 0; member < members; member++) {
                quantizer.codeQuery(
                        points,
                        queries[first + member],
                        codes.centroids(),
                        list,
                        queryCodes,
                        member * quantizer.codeLength());
                biases[member] = ResidualKernel.bias(quantizer.evenSum);
                scales[member] = quantizer.scale;
                squares[member] = quantizer.square;
            }
            for (int panel = firstPanel; panel < endPanel; panel += MAX_PANELS) {
                int panels = Math.min(MAX_PANELS, endPanel - panel);
                multiply(panel, panels, members);
                for (int member = 0; member < members; member++) {
                    estimate(panel, panels, member, codes.typicalScale(firstPanel));
                    sink.accept(queries[first + member], estimates);
                }
            }
        }
    }

    @Override
    public float spareIfAllRejected() {
        return 1.5f;
    }

    @Override
    public int row(int position) {
        return codes.row(position);
    }

    private void multiply(int panel, int panels, int members) {
        if (members == 1) {
            kernel.multiply(codes.data(), codes.offset(panel), panels, pairs, queryCodes, products);
        } else {
            kernel.multiplyTile(
                    codes.data(),
                    codes.offset(panel),
                    panels,
                    pairs,
                    queryCodes,
                    quantizer.codeLength(),
                    products,
                    PRODUCT_STRIDE);
        }
    }

    private void estimate(int panel, int panels, int member, float rowScale) {
        kernel.estimate(
                codes.data(),
                codes.offset(panel),
                panels,
                pairs,
                products,
                member * PRODUCT_STRIDE,
                biases[member],
                -2 * scales[member],
                squares[member],
                estimates.squares);
        estimates.count = panels * PANEL_ROWS;
        estimates.firstPosition = panel * PANEL_ROWS;
        float variance = ResidualQuantizer.ROUNDING_VARIANCE * (scales[member] * scales[member] + rowScale * rowScale);
        estimates.noise = (float) Math.sqrt(variance);
        estimates.bias = 2 * pairs * variance;
        estimates.nanos = CostModel.residualList(estimates.count, 2 * pairs);
    }
}
