package dev.kith.internal.ivf;

import dev.kith.internal.cluster.Centroids;
import dev.kith.internal.cluster.ListAssignment;
import dev.kith.internal.codec.CodeLayout;
import dev.kith.internal.codec.Codebook;
import dev.kith.internal.codec.CodebookTrainer;
import dev.kith.internal.codec.OpqRotation;
import dev.kith.internal.codec.PqCodes;
import dev.kith.internal.codec.QuantizerTransform;
import dev.kith.internal.codec.ScanProfile;
import dev.kith.internal.engine.BuildContext;
import dev.kith.internal.engine.Engine;
import dev.kith.internal.engine.EngineFactory;
import dev.kith.internal.engine.MethodSpec;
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
        int lists = Math.min(rows.size(), spec.get(IvfFactory.LISTS.name(), IvfFactory.lists(rows.size())));
        ListAssignment assignment =
                ListAssignment.build(rows, transform, lists, ListAssignment.Training.THOROUGH, context);
        int sampleSize = Math.max(MIN_SAMPLE, SAMPLE_PER_WORD << bits);
        CodebookTrainer sample = residuals(rows, transform, assignment, sampleSize, context);
        if (rotate) {
            PackedMatrix rotation = OpqRotation.learn(sample, sample.seed(1 << bits, width, context.seed()));
            transform = transform.projected(rotation, 0);
            assignment = new ListAssignment(
                    rotated(assignment.centroids(), rotation, transform.layout()),
                    assignment.lists(),
                    assignment.spreads());
            sample = residuals(rows, transform, assignment, sampleSize, context);
        }
        Codebook codebook = sample.refine(sample.seed(1 << bits, width, context.seed()), ITERATIONS);
        PqCodes codes = PqCodes.encode(
                rows, transform, assignment.centroids().points(), assignment.lists(), codebook, context.workers());
        ProbeSelector probeSelector = ProbeSelector.fit(rows, transform, assignment, context);
        return new IvfPqEngine(
                rows, transform, assignment.centroids(), probeSelector, codebook, codes, sample.noise(codebook));
    }

    @Override
    public Engine open(Sections sections, Distance distance, MethodSpec spec) {
        QuantizerTransform transform = QuantizerTransform.open(sections.under("embedding"), distance);
        return new IvfPqEngine(
                Rows.open(sections.under("rows")),
                transform,
                new Centroids(transform.layout(), sections.floats("centres")),
                ProbeSelector.open(sections),
                Codebook.open(sections.under("codebook")),
                PqCodes.open(sections.under("codes")),
                sections.doubles("noise")[0]);
    }

    /** A sample of the rows, each less the centroid of its list. */
    private static CodebookTrainer residuals(
            Rows rows, QuantizerTransform transform, ListAssignment assignment, int size, BuildContext context) {
        int[] positions = Sampling.stratified(rows.size(), size, context.seed());
        int[] sample = Arrays.stream(positions)
                .map(position -> assignment.lists().items()[position])
                .toArray();
        float[] points = transform.points(rows, sample, context.workers());
        float[] centroids = assignment.centroids().points();
        int dimensions = transform.space().dimensions();
        int stride = transform.layout().stride();
        float[] residuals = new float[sample.length * dimensions];
        for (int i = 0; i < sample.length; i++) {
            int centroid = PqCodes.listOf(assignment.lists().starts(), positions[i]) * stride;
            for (int column = 0; column < dimensions; column++) {
                residuals[i * dimensions + column] = points[i * stride + column] - centroids[centroid + column];
            }
        }
        return new CodebookTrainer(residuals, dimensions, context.workers());
    }

    private static Centroids rotated(Centroids centroids, PackedMatrix rotation, CodeLayout layout) {
        float[] products = new float[centroids.count() * rotation.width()];
        rotation.multiply(centroids.points(), layout.stride(), centroids.count(), products, rotation.width());
        float[] points = layout.newPoints(centroids.count());
        for (int centroid = 0; centroid < centroids.count(); centroid++) {
            System.arraycopy(
                    products, centroid * rotation.width(), points, centroid * layout.stride(), layout.stride());
        }
        return new Centroids(layout, points);
    }
}
