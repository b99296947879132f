package dev.kith.internal.codec;

import static dev.kith.internal.kernel.CodeKernel.STAGE_COORDINATES;

import dev.kith.internal.cost.CostModel;
import dev.kith.internal.exec.Workers;
import dev.kith.internal.linalg.PackedMatrix;
import dev.kith.internal.linalg.PrincipalAxes;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * The leading principal axes of the points, where turning to them pays.
 *
 * @param spill for each neighbour, about how many other rows these axes rank among the neighbours
 */
record PcaProjection(PackedMatrix axes, double spill) {
    static final int MIN_ROWS = 8192;
    static final int MIN_DIMENSIONS = 2 * STAGE_COORDINATES;

    private static final int MAX_SAMPLE = 8192;
    private static final int SAMPLE_FLOATS = 3 << 20;
    private static final int MAX_AXES = 384;
    private static final int ITERATIONS = 2;

    /** A projection must promise this much, since the promise is rough. */
    private static final double MIN_GAIN = 1.15;

    static int sampleSize(int rows, int dimensions) {
        return Math.clamp(Math.min(rows / 8, SAMPLE_FLOATS / dimensions), ProjectionEvaluator.SIZE, MAX_SAMPLE);
    }

    /**
     * The projection that makes this way of reading cheapest, or null.
     *
     * @param sample {@link #sampleSize} points, {@code stride} apart
     */
    static @Nullable PcaProjection choose(
            float[] sample, int stride, int dimensions, ScanProfile profile, Workers workers) {
        int size = sample.length / stride;
        int axes = Math.min(MAX_AXES, dimensions);
        float[] basis = PrincipalAxes.principal(
                sample, size - ProjectionEvaluator.QUERIES, stride, dimensions, axes, ITERATIONS, workers);
        PackedMatrix all = PackedMatrix.of(basis, axes, dimensions, dimensions);

        float[] points = Arrays.copyOfRange(sample, (size - ProjectionEvaluator.SIZE) * stride, size * stride);
        ProjectionEvaluator evaluator = new ProjectionEvaluator(points, stride, dimensions, workers);
        ProjectionEvaluator.StageQuality[] plain = evaluator.ofOwnAxes();
        ProjectionEvaluator.StageQuality[] turned =
                evaluator.of(all.multiply(points, stride, ProjectionEvaluator.SIZE, workers), all.width(), axes);

        PcaProjection best = null;
        double leastCost = profile.nanos(plain, plain.length, dimensions) / MIN_GAIN;
        for (int stages = 1; stages <= turned.length; stages++) {
            int kept = Math.min(axes, stages * STAGE_COORDINATES);
            double cost = profile.nanos(turned, stages, dimensions) + CostModel.projection(dimensions, kept);
            if (cost < leastCost) {
                best = new PcaProjection(
                        PackedMatrix.of(basis, kept, dimensions, dimensions), turned[stages - 1].spill());
                leastCost = cost;
            }
        }
        return best;
    }
}
