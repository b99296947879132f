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
    private static final int MOST_SUBSPACES = 2048;

    private static final int LEAST_SAMPLE = 4096;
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
    public Engine build(Rows rows, BuildContext recipe) {
        MethodSpec spec = recipe.spec();
        boolean rotate = spec.get(ROTATE.name(), 0) == 1;
        if (rotate && rows.dimensions() > OpqRotation.MOST_DIMENSIONS) {
            throw new IllegalArgumentException("pq can rotate at most " + OpqRotation.MOST_DIMENSIONS
                    + " dimensions, and the rows have " + rows.dimensions());
        }
        QuantizerTransform embedding = QuantizerTransform.fit(rows, recipe, ScanProfile.NONE);
        int bits = spec.get(BITS.name(), 4);
        int width = Math.max(spec.get(WIDTH.name(), bits / 2), Math.ceilDiv(embedding.dimensions(), MOST_SUBSPACES));
        int lists = Math.min(rows.size(), spec.get(IvfFactory.LISTS.name(), IvfFactory.lists(rows.size())));
        ListAssignment partitions =
                ListAssignment.build(rows, embedding, lists, ListAssignment.Training.THOROUGH, recipe);
        int sampleSize = Math.max(LEAST_SAMPLE, SAMPLE_PER_WORD << bits);
        CodebookTrainer sample = residuals(rows, embedding, partitions, sampleSize, recipe);
        if (rotate) {
            PackedMatrix rotation = OpqRotation.learn(sample, sample.seed(1 << bits, width, recipe.seed()));
            embedding = embedding.projected(rotation, 0);
            partitions = new ListAssignment(
                    rotated(partitions.centres(), rotation, embedding.shape()),
                    partitions.lists(),
                    partitions.spreads());
            sample = residuals(rows, embedding, partitions, sampleSize, recipe);
        }
        Codebook codebook = sample.refine(sample.seed(1 << bits, width, recipe.seed()), ITERATIONS);
        PqCodes codes = PqCodes.encode(rows, embedding, partitions, codebook, recipe.workers());
        ProbeSelector probing = ProbeSelector.fit(rows, embedding, partitions, recipe);
        return new IvfPqEngine(rows, embedding, partitions.centres(), probing, codebook, codes, sample.noise(codebook));
    }

    @Override
    public Engine open(Sections sections, Distance distance, MethodSpec spec) {
        QuantizerTransform embedding = QuantizerTransform.open(sections.under("embedding"), distance);
        return new IvfPqEngine(
                Rows.open(sections.under("rows")),
                embedding,
                new Centroids(embedding.shape(), sections.floats("centres")),
                ProbeSelector.open(sections),
                Codebook.open(sections.under("codebook")),
                PqCodes.open(sections.under("codes")),
                sections.doubles("noise")[0]);
    }

    /** A sample of the rows, each less the centre of its list. */
    private static CodebookTrainer residuals(
            Rows rows, QuantizerTransform embedding, ListAssignment partitions, int size, BuildContext recipe) {
        int[] positions = QuantizerTransform.sample(rows.size(), size, recipe.seed());
        int[] sample = Arrays.stream(positions)
                .map(position -> partitions.lists().items()[position])
                .toArray();
        float[] points = embedding.points(rows, sample, recipe.workers());
        float[] centres = partitions.centres().points();
        int dimensions = embedding.space().dimensions();
        int stride = embedding.shape().stride();
        float[] residuals = new float[sample.length * dimensions];
        for (int i = 0; i < sample.length; i++) {
            int centre = PqCodes.listOf(partitions.lists().starts(), positions[i]) * stride;
            for (int column = 0; column < dimensions; column++) {
                residuals[i * dimensions + column] = points[i * stride + column] - centres[centre + column];
            }
        }
        return new CodebookTrainer(residuals, dimensions, recipe.workers());
    }

    private static Centroids rotated(Centroids centres, PackedMatrix rotation, CodeLayout shape) {
        float[] products = new float[centres.count() * rotation.width()];
        rotation.multiply(centres.points(), shape.stride(), centres.count(), products, rotation.width());
        float[] points = shape.newPoints(centres.count());
        for (int centre = 0; centre < centres.count(); centre++) {
            System.arraycopy(products, centre * rotation.width(), points, centre * shape.stride(), shape.stride());
        }
        return new Centroids(shape, points);
    }
}
