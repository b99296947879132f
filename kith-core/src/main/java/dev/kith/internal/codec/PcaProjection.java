package dev.kith.internal.codec;

import static dev.kith.internal.kernel.CodeKernel.STAGE_COORDINATES;

import dev.kith.internal.cost.CostModel;
import dev.kith.internal.engine.BuildContext;
import dev.kith.internal.exec.Workers;
import dev.kith.internal.kernel.DenseKernel;
import dev.kith.internal.linalg.PackedMatrix;
import dev.kith.internal.linalg.PrincipalAxes;
import dev.kith.internal.linalg.Sampling;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * The leading principal axes of the points, where turning to them pays.
 *
 * @param spill for each neighbour, about how many other rows these axes rank among the neighbours
 */
record PcaProjection(PackedMatrix axes, double spill) {
    private static final int MIN_ROWS = 8192;
    private static final int MIN_DIMENSIONS = 2 * STAGE_COORDINATES;
    private static final int MAX_SAMPLE = 8192;
    private static final int SAMPLE_FLOATS = 3 << 20;
    private static final int MAX_AXES = 384;
    private static final int ITERATIONS = 2;

    /** Looking for a projection may take at most this share of the searches that it could speed up. */
    private static final double MAX_INVESTMENT = 0.03;

    /** A projection must promise this much, since the promise is rough. */
    private static final double MIN_GAIN = 1.15;

    /** A sample point is shortened to this many times the median length, so that an outlier cannot drown the others. */
    private static final float MAX_LENGTH = 8;

    /** The projection that makes this way of reading cheapest, its share of the build included; or null. */
    static @Nullable PcaProjection choose(
            PointSource source, int dimensions, ScanProfile profile, BuildContext context) {
        int size = Math.clamp(
                Math.min(source.size() / 8, SAMPLE_FLOATS / dimensions), ProjectionEvaluator.SIZE, MAX_SAMPLE);
        double queries = profile.queries(context.expectedQueries());
        // An axis is multiplied by the sample twice in each iteration, and a plain scan multiplies a query by all rows.
        double affordable = MAX_INVESTMENT * queries * source.size() / (2.0 * ITERATIONS * size);
        int axes = (int) Math.min(
                dimensions, Math.min(MAX_AXES, Math.floor(affordable / STAGE_COORDINATES) * STAGE_COORDINATES));
        if (source.size() < MIN_ROWS || axes < MIN_DIMENSIONS) {
            return null;
        }
        Workers workers = context.workers();
        int stride = source.layout().stride();
        float[] sample = source.select(Sampling.stratified(source.size(), size, context.seed()), workers);
        shortenOutliers(sample, size, stride);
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
            double cost = profile.nanos(turned, stages, dimensions)
                    + CostModel.projection(dimensions, kept) * (1 + source.size() / queries);
            if (cost < leastCost) {
                best = new PcaProjection(
                        PackedMatrix.of(basis, kept, dimensions, dimensions), turned[stages - 1].spill());
                leastCost = cost;
            }
        }
        return best;
    }

    private static void shortenOutliers(float[] sample, int size, int stride) {
        float[] stripes = new float[DenseKernel.STRIPES];
        float[] squares = new float[size];
        for (int point = 0; point < size; point++) {
            squares[point] = DenseKernel.INSTANCE.dot(sample, point * stride, sample, point * stride, stride, stripes);
        }
        float[] sorted = squares.clone();
        Arrays.sort(sorted);
        float limit = MAX_LENGTH * MAX_LENGTH * sorted[size / 2];
        for (int point = 0; point < size; point++) {
            for (int i = 0; limit > 0 && squares[point] > limit && i < stride; i++) {
                sample[point * stride + i] *= (float) Math.sqrt(limit / squares[point]);
            }
        }
    }
}
