package dev.kith.partition;

import dev.kith.quantize.Centres;
import dev.kith.quantize.Embedding;
import dev.kith.quantize.Matrix;
import dev.kith.quantize.Partitions;
import dev.kith.quantize.Reading;
import dev.kith.quantize.Shape;
import dev.kith.search.Distance;
import dev.kith.search.Engine;
import dev.kith.search.Family;
import dev.kith.search.Recipe;
import dev.kith.search.Space;
import dev.kith.search.Spec;
import dev.kith.store.Rows;
import dev.kith.store.Sections;
import java.util.Arrays;

/** The method {@code pq}. */
public final class PqFamily extends Family {
    private static final Setting BITS = new Setting("bits", 4, 8);
    private static final Setting WIDTH = new Setting("width", 1, 64);
    private static final Setting ROTATE = new Setting("rotate", 0, 1);

    /** A code's share of the 16 bits of a sum must still tell its words apart. */
    private static final int MOST_SUBSPACES = 2048;

    private static final int LEAST_SAMPLE = 4096;
    private static final int SAMPLE_PER_WORD = 32;
    private static final int ITERATIONS = 10;

    public PqFamily() {
        super("pq", Accuracy.APPROXIMATE, IvfFamily.LISTS, BITS, WIDTH, ROTATE);
    }

    @Override
    public void check(Spec spec) {
        super.check(spec);
        int bits = spec.get(BITS.name(), 4);
        if (bits != 4 && bits != 8) {
            throw new IllegalArgumentException("the setting bits of pq must be 4 or 8, not " + bits);
        }
    }

    @Override
    public boolean supports(Distance distance) {
        return Space.isEuclidean(distance);
    }

    @Override
    public Engine build(Rows rows, Recipe recipe) {
        Spec spec = recipe.spec();
        boolean rotate = spec.get(ROTATE.name(), 0) == 1;
        if (rotate && rows.dimensions() > Rotation.MOST_DIMENSIONS) {
            throw new IllegalArgumentException("pq can rotate at most " + Rotation.MOST_DIMENSIONS
                    + " dimensions, and the rows have " + rows.dimensions());
        }
        Embedding embedding = Embedding.fit(rows, recipe, Reading.NONE);
        int bits = spec.get(BITS.name(), 4);
        int width = Math.max(spec.get(WIDTH.name(), bits / 2), Math.ceilDiv(embedding.dimensions(), MOST_SUBSPACES));
        int lists = Math.min(rows.size(), spec.get(IvfFamily.LISTS.name(), IvfFamily.lists(rows.size())));
        Partitions partitions = Partitions.build(rows, embedding, lists, Partitions.Training.THOROUGH, recipe);
        int sampleSize = Math.max(LEAST_SAMPLE, SAMPLE_PER_WORD << bits);
        CodebookTrainer sample = residuals(rows, embedding, partitions, sampleSize, recipe);
        if (rotate) {
            Matrix rotation = Rotation.learn(sample, sample.seed(1 << bits, width, recipe.seed()));
            embedding = embedding.projected(rotation, 0);
            partitions = new Partitions(
                    rotated(partitions.centres(), rotation, embedding.shape()),
                    partitions.lists(),
                    partitions.spreads());
            sample = residuals(rows, embedding, partitions, sampleSize, recipe);
        }
        Codebook codebook = sample.refine(sample.seed(1 << bits, width, recipe.seed()), ITERATIONS);
        PqCodes codes = PqCodes.encode(rows, embedding, partitions, codebook, recipe.workers());
        Probing probing = Probing.fit(rows, embedding, partitions, recipe);
        return new Pq(rows, embedding, partitions.centres(), probing, codebook, codes, sample.noise(codebook));
    }

    @Override
    public Engine open(Sections sections, Distance distance, Spec spec) {
        Embedding embedding = Embedding.open(sections.under("embedding"), distance);
        return new Pq(
                Rows.open(sections.under("rows")),
                embedding,
                new Centres(embedding.shape(), sections.floats("centres")),
                Probing.open(sections),
                Codebook.open(sections.under("codebook")),
                PqCodes.open(sections.under("codes")),
                sections.doubles("noise")[0]);
    }

    /** A sample of the rows, each less the centre of its list. */
    private static CodebookTrainer residuals(
            Rows rows, Embedding embedding, Partitions partitions, int size, Recipe recipe) {
        int[] positions = Embedding.sample(rows.size(), size, recipe.seed());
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

    private static Centres rotated(Centres centres, Matrix rotation, Shape shape) {
        float[] products = new float[centres.count() * rotation.width()];
        rotation.multiply(centres.points(), shape.stride(), centres.count(), products, rotation.width());
        float[] points = shape.newPoints(centres.count());
        for (int centre = 0; centre < centres.count(); centre++) {
            System.arraycopy(products, centre * rotation.width(), points, centre * shape.stride(), shape.stride());
        }
        return new Centres(shape, points);
    }
}
