package dev.kith.internal.codec;

import static dev.kith.internal.kernel.CodeKernel.BIAS;
import static dev.kith.internal.kernel.CodeKernel.SCALE;
import static dev.kith.internal.kernel.CodeKernel.STAGE_COORDINATES;
import static dev.kith.internal.kernel.CodeKernel.STAGE_STEPS;
import static dev.kith.internal.kernel.CodeKernel.STAGE_WORDS;
import static dev.kith.internal.kernel.CodeKernel.STEP_COORDINATES;
import static dev.kith.internal.kernel.CodeKernel.TAIL;

import dev.kith.internal.kernel.DenseKernel;
import dev.kith.internal.kernel.RoundingKernel;

/** Turns points into {@link ScalarCode}s. Not thread-safe. */
public final class ScalarQuantizer {
    // The length of a stage's code. Rounding adds under 3, so a row's codes fit bytes and a dot product fits a short.
    private static final float ROW_LENGTH = 124;
    private static final float QUERY_LENGTH = 255;

    /** A stage shorter than this is coded as zero, since its squares would underflow. */
    private static final float NEGLIGIBLE = 1e-15f;

    private final int stages;
    private final int stride;
    private final float length;

    /** A squared distance from lengths and products is off by a share of the squared lengths; this is its root. */
    private final double cancellation;

    private final float[] residual;
    private final float[] centroid;
    private final float[] scales;
    private final float[] stripes = new float[DenseKernel.STRIPES];
    private final int[] codes = new int[STAGE_COORDINATES];

    private ScalarQuantizer(CodeLayout layout, float length) {
        this.stages = layout.stages();
        this.stride = layout.stride();
        this.length = length;

        this.cancellation = Math.sqrt((stages + 8) * 0x1p-23);
        this.residual = new float[stages * STAGE_COORDINATES];
        this.centroid = new float[stride];
        this.scales = new float[stages];
    }

    public static ScalarQuantizer ofRows(CodeLayout layout) {
        return new ScalarQuantizer(layout, ROW_LENGTH);
    }

    public static ScalarQuantizer ofQueries(CodeLayout layout) {
        return new ScalarQuantizer(layout, QUERY_LENGTH);
    }

    /** Codes the point of an index. */
    public void code(float[] points, int point, ScalarCode into) {
        System.arraycopy(points, point * stride, residual, 0, stride);
        code(into);
    }

    /** Codes the residual of a point from a centroid. */
    public void code(float[] points, int point, float[] centroids, int list, ScalarCode into) {
        subtract(points, point, centroids, list);
        code(into);
    }

    public float squaredDistance(float[] points, int point, float[] centroids, int list) {
        subtract(points, point, centroids, list);
        return DenseKernel.INSTANCE.dot(residual, 0, residual, 0, residual.length, stripes);
    }

    private void subtract(float[] points, int point, float[] centroids, int list) {
        System.arraycopy(points, point * stride, residual, 0, stride);
        System.arraycopy(centroids, list * stride, centroid, 0, stride);
        for (int i = 0; i < centroid.length; i++) {
            residual[i] -= centroid[i];
        }
    }

    private void code(ScalarCode into) {
        for (int stage = 0; stage < stages; stage++) {
            int at = stage * STAGE_COORDINATES;
            float norm =
                    (float) Math.sqrt(DenseKernel.INSTANCE.dot(residual, at, residual, at, STAGE_COORDINATES, stripes));
            scales[stage] = norm < NEGLIGIBLE ? 0 : CodePanels.roundedUp(norm / length);
        }
        double square = 0;
        double errors = 0;
        double units = 0;
        for (int stage = stages - 1; stage >= 0; stage--) {
            float scale = scales[stage];
            long squares = RoundingKernel.INSTANCE.round(
                    residual, stage * STAGE_COORDINATES, scale == 0 ? 0 : 1 / scale, codes);
            int first = stage * STAGE_WORDS;
            pack(into, stage);
            into.words[first + SCALE] = Float.floatToRawIntBits(scale);
            into.words[first + TAIL] = Float.floatToRawIntBits((float) Math.sqrt(square));
            double unit = (double) scale * scale;
            square += unit * (int) squares;
            errors += unit * (int) (squares >> Integer.SIZE);
            units += unit;
        }
        into.square = (float) square;
        into.error = (float) (Math.sqrt(errors) / RoundingKernel.PARTS
                + RoundingKernel.MISCOUNT * Math.sqrt(units)
                + cancellation * Math.sqrt(square)
                + 2 * NEGLIGIBLE * stages);
    }

    private void pack(ScalarCode into, int stage) {
        int first = stage * STAGE_WORDS;
        int raised = 0;
        for (int step = 0; step < STAGE_STEPS; step++) {
            int a = codes[step * STEP_COORDINATES];
            int b = codes[step * STEP_COORDINATES + 1];
            int c = codes[step * STEP_COORDINATES + 2];
            int d = codes[step * STEP_COORDINATES + 3];
            into.words[first + 2 * step] = shorts(a, c - 256 * b);
            into.words[first + 2 * step + 1] = shorts(b - 256 * a, d - 256 * c);
            raised += a + b + c;
        }
        into.words[first + BIAS] = shorts(-128 * raised, 0);
    }

    private static int shorts(int low, int high) {
        return (low & 0xFFFF) | (high << Short.SIZE);
    }
}
