package dev.kith.internal.ivf;

import dev.kith.internal.cluster.CentroidIndex;
import dev.kith.internal.cluster.ListAssignment;
import dev.kith.internal.codec.CodeLayout;
import dev.kith.internal.codec.Codebook;
import dev.kith.internal.codec.CodebookTrainer;
import dev.kith.internal.codec.OpqRotation;
import dev.kith.internal.codec.PointSource;
import dev.kith.internal.codec.PqCodes;
import dev.kith.internal.codec.QuantizerTransform;
import dev.kith.internal.codec.ScanProfile;
import dev.kith.internal.engine.BuildContext;
import dev.kith.internal.engine.Engine;
import dev.kith.internal.engine.EngineFactory;
import dev.kith.internal.engine.MethodSpec;
import dev.kith.internal.exec.Workers;
import dev.kith.internal.kernel.DenseKernel;
import dev.kith.internal.linalg.Grouping;
import dev.kith.internal.linalg.PackedMatrix;
import dev.kith.internal.linalg.Sampling;
import dev.kith.internal.metric.Distance;
import dev.kith.internal.metric.MetricTransform;
import dev.kith.internal.store.Rows;
import dev.kith.internal.store.Sections;
import java.util.Arrays;

/** The method {@code pq}. */
public final class IvfPqFactory extends EngineFactory {
    private static final Setting BITS = new Setting("bits", 4, 8);
    private static final Setting WIDTH = new Setting("width", 1, 64);
    private static final Setting ROTATE = new Setting("rotate", 0, 1);

    /** A code's share of the 16 bits of a sum must still tell its words apart. */
    private static final int MAX_SUBSPACES = 2048;

    /** Points are about 1 long, so a smaller residual is lost in their rounding. */
    private static final float MIN_SCALE = 1e-7f;

    /** Longer residuals are shortened for training. Their codewords would use up the range of a query's 7-bit tables. */
    private static final double MAX_SAMPLE_LENGTH = 1.5;

    /** Shorter lists would leave too much of their last block of 64 rows empty. */
    private static final int MIN_ROWS_PER_LIST = 128;

    private static final double LISTS_PER_ROOT = 3;
    private static final int MIN_SAMPLE = 4096;
    private static final int SAMPLE_PER_WORD = 32;
    private static final int ITERATIONS = 10;

    public IvfPqFactory() {
        super("pq", Accuracy.APPROXIMATE, IvfFactory.LISTS, BITS, WIDTH, ROTATE);
    }

    @Override
    public void check(MethodSpec spec) {
        super.check(spec);
        int bits = spec.get(BITS.name(), 4);
        if (bits != 4 && bits != 8) {
            throw new IllegalArgumentException("the setting bits of pq must be 4 or 8, not " + bits);
        }
    }

    @Override
    public boolean supports(Distance distance) {
        return MetricTransform.isEuclidean(distance);
    }

    @Override
    public Engine build(Rows rows, BuildContext context) {
        MethodSpec spec = context.spec();
        boolean rotate = spec.get(ROTATE.name(), 0) == 1;
        if (rotate && rows.dimensions() > OpqRotation.MAX_DIMENSIONS) {
            throw new IllegalArgumentException("pq can rotate at most " + OpqRotation.MAX_DIMENSIONS
                    + " dimensions, and the rows have " + rows.dimensions());
        }
        QuantizerTransform transform = QuantizerTransform.fit(rows, context, ScanProfile.NONE);
        int bits = spec.get(BITS.name(), 4);
        int width = Math.max(spec.get(WIDTH.name(), bits / 2), Math.ceilDiv(transform.dimensions(), MAX_SUBSPACES));
        int lists = IvfFactory.lists(rows, spec, LISTS_PER_ROOT, MIN_ROWS_PER_LIST);
        ListAssignment assignment = ListAssignment.build(
                PointSource.computed(rows, transform), lists, ListAssignment.Training.THOROUGH, context);
        int sampleSize = Math.max(MIN_SAMPLE, SAMPLE_PER_WORD << bits);
        CodebookTrainer sample = residuals(rows, transform, assignment, sampleSize, context);
        if (rotate) {
            PackedMatrix rotation = OpqRotation.learn(sample, sample.seed(1 << bits, width, context.seed()));
            transform = transform.projected(rotation, 0);
            assignment = new ListAssignment(
                    rotated(assignment.centroids(), rotation, context.workers()),
                    assignment.lists(),
                    assignment.radii());
            sample = residuals(rows, transform, assignment, sampleSize, context);
        }
        Codebook codebook = sample.refine(sample.seed(1 << bits, width, context.seed()), ITERATIONS);
        CentroidIndex centroids = assignment.centroids();
        PqCodes codes = PqCodes.encode(
                rows,
                transform,
                centroids.points(),
                scales(assignment.radii()),
                assignment.lists(),
                codebook,
                (float) sample.noise(codebook),
                context.workers());
        return IvfEngine.fit(
                spec(transform, centroids, codebook),
                rows,
                transform,
                centroids,
                assignment.radii(),
                codes,
                context.seed(),
                context.workers());
    }

    @Override
    public Engine open(Sections sections, Distance distance, MethodSpec spec) {
        QuantizerTransform transform = QuantizerTransform.open(sections.under("embedding"), distance);
        CentroidIndex centroids = CentroidIndex.open(sections, transform.layout());
        PqCodes codes = PqCodes.open(sections, transform.layout(), centroids.points());
        return IvfEngine.open(spec(transform, centroids, codes.codebook()), sections, transform, centroids, codes);
    }

    private static MethodSpec spec(QuantizerTransform transform, CentroidIndex centroids, Codebook codebook) {
        return MethodSpec.of("pq")
                .with(IvfFactory.LISTS.name(), centroids.count())
                .with(BITS.name(), codebook.bits())
                .with(WIDTH.name(), codebook.width())
                .with(ROTATE.name(), transform.projection() == null ? 0 : 1);
    }

    /** The typical length of each list's residuals. */
    private static float[] scales(float[] radii) {
        float[] scales = new float[radii.length];
        for (int list = 0; list < scales.length; list++) {
            scales[list] = Math.max(MIN_SCALE, radii[list]);
        }
        return scales;
    }

    /** A sample of the rows, each less the centroid of its list and divided by its scale. */
    private static CodebookTrainer residuals(
            Rows rows, QuantizerTransform transform, ListAssignment assignment, int size, BuildContext context) {
        int[] positions = Sampling.stratified(rows.size(), size, context.seed());
        int[] sample = Arrays.stream(positions)
                .map(position -> assignment.lists().items()[position])
                .toArray();
        float[] points = transform.points(rows, sample, context.workers());
        float[] centroids = assignment.centroids().points();
        float[] scales = scales(assignment.radii());
        int dimensions = transform.space().dimensions();
        int stride = transform.layout().stride();
        float[] residual = new float[stride];
        float[] stripes = new float[DenseKernel.STRIPES];
        float[] residuals = new float[sample.length * dimensions];
        for (int i = 0; i < sample.length; i++) {
            int list = Grouping.groupAt(assignment.lists().starts(), positions[i]);
            double length = Math.sqrt(DenseKernel.INSTANCE.subtract(
                    points, i * stride, centroids, list * stride, stride, residual, stripes));
            float scale = (float) Math.max(scales[list], length / MAX_SAMPLE_LENGTH);
            for (int column = 0; column < dimensions; column++) {
                residuals[i * dimensions + column] = residual[column] / scale;
            }
        }
        return new CodebookTrainer(residuals, dimensions, context.workers());
    }

    private static CentroidIndex rotated(CentroidIndex centroids, PackedMatrix rotation, Workers workers) {
        CodeLayout layout = centroids.layout();
        float[] products = new float[centroids.count() * rotation.width()];
        rotation.multiply(centroids.points(), layout.stride(), centroids.count(), products, rotation.width());
        float[] points = layout.newPoints(centroids.count());
        for (int centroid = 0; centroid < centroids.count(); centroid++) {
            System.arraycopy(
                    products, centroid * rotation.width(), points, centroid * layout.stride(), layout.stride());
        }
        return CentroidIndex.build(layout, points, workers);
    }
}
