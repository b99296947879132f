package dev.kith.internal.codec;

import static dev.kith.internal.kernel.ResidualKernel.CODE_BIAS;
import static dev.kith.internal.kernel.ResidualKernel.EVEN_WEIGHT;

import dev.kith.internal.kernel.DenseKernel;
import dev.kith.internal.kernel.ResidualKernel;

/** Rounds a point's residual from a centroid to the codes of {@link ResidualKernel}. Not thread-safe. */
final class ResidualQuantizer {
    /** A code's squared length stays below this, so that every dot product fits its field. */
    private static final int MAX_SQUARE = ResidualKernel.PRODUCT_BIAS;

    /** The squared length to aim at. Rounding seldom takes it past the limit, and then the code is made again. */
    private static final double USUAL_SQUARE = 3900;

    private static final float RETRY_FACTOR = 0.9f;

    /** The variance that rounding adds to a coordinate. */
    static final float ROUNDING_VARIANCE = 1 / 12f;

    /** A shorter residual is coded as zero, since its squares would underflow. */
    private static final float NEGLIGIBLE = 1e-15f;

    private final ResidualKernel kernel;
    private final int stride;
    private final float length;
    private final float[] residual;
    private final float[] rounded;
    private final float[] stripes = new float[DenseKernel.STRIPES];

    // These describe the last code.

    float scale;
    float square;
    int evenSum;

    ResidualQuantizer(CodeLayout layout, ResidualKernel kernel) {
        this.kernel = kernel;
        this.stride = layout.stride();
        this.length = (float) Math.sqrt(USUAL_SQUARE - Math.min(USUAL_SQUARE / 2, ROUNDING_VARIANCE * stride));
        this.residual = new float[Math.ceilDiv(stride, DenseKernel.STRIPES) * DenseKernel.STRIPES];
        this.rounded = new float[residual.length];
    }

    /** The doubles that a code takes. */
    int codeLength() {
        return residual.length;
    }

    void codeQuery(float[] points, int point, float[] centroids, int list, double[] code, int at) {
        float norm = subtract(points, point, centroids, list);
        round(norm < NEGLIGIBLE ? 0 : length / norm, code, at);
    }

    /** A row's coordinates must also fit 6 bits. */
    void codeRow(float[] points, int point, float[] centroids, int list, double[] code) {
        float norm = subtract(points, point, centroids, list);
        int largest = 0;
        for (float value : residual) {
            largest = Math.max(largest, Float.floatToRawIntBits(value) & Integer.MAX_VALUE);
        }
        round(
                norm < NEGLIGIBLE ? 0 : Math.min(length / norm, (CODE_BIAS - 1) / Float.intBitsToFloat(largest)),
                code,
                0);
    }

    private float subtract(float[] points, int point, float[] centroids, int list) {
        return (float) Math.sqrt(DenseKernel.INSTANCE.subtract(
                points, point * stride, centroids, list * stride, stride, residual, stripes));
    }

    private void round(float factor, double[] code, int at) {
        int sums = kernel.round(residual, factor, rounded, code, at);
        while (Math.floorMod(sums, EVEN_WEIGHT) >= MAX_SQUARE) {
            factor *= RETRY_FACTOR;
            sums = kernel.round(residual, factor, rounded, code, at);
        }

        scale = factor == 0 ? 0 : 1 / factor;
        square = scale * scale * Math.floorMod(sums, EVEN_WEIGHT);
        evenSum = Math.floorDiv(sums, EVEN_WEIGHT);
    }
}
