package dev.kith.learn.treat;

import dev.kith.Vectors;
import dev.kith.internal.exec.Workers;
import dev.kith.learn.Step.Training;
import dev.kith.learn.Transform;
import dev.kith.learn.internal.numeric.Adam;
import dev.kith.learn.internal.numeric.ColumnSummary;
import dev.kith.learn.internal.numeric.FloatMatrix;
import dev.kith.learn.internal.numeric.PrincipalComponents;
import dev.kith.learn.internal.numeric.RandomDraws;
import dev.kith.learn.internal.relevance.TargetSimilarity;
import java.util.Arrays;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.SplittableRandom;

/**
 * Neighbourhood components analysis (Goldberger, Roweis, Hinton and Salakhutdinov, 2004): a projection, learned by
 * climbing the {@link NcaGradient}. Rows pick neighbours within a random batch, so a step costs the same however many
 * rows there are.
 */
final class Nca {
    private static final int MAX_COLUMNS = 32;
    private static final int BATCH = 256;
    private static final int STEPS = 100;

    /** The variance of the first images. It is small, so that at first each row may pick many others. */
    private static final double START = 4;

    private static final double RATE = 0.5;

    /** The pull of each weight towards 0, over the row count. It keeps few rows from being fitted by chance. */
    private static final double DECAY = 8;

    /** The rows for each column from which their correlations are known well enough to be undone. */
    private static final int ROWS_TO_WHITEN = 10;

    private static final int MAX_ROWS_TO_WHITEN = 20_000;

    /** What is added to each direction's variance before whitening, so that rounding is not blown up. */
    private static final double MIN_VARIANCE = 1e-3;

    private Nca() {}

    static Transform fit(Training training, OptionalInt columns) {
        Vectors rows = training.rows();
        Workers workers = new Workers(training.threads(), Workers.ONE.listener());
        SplittableRandom random = new SplittableRandom(training.seed());
        ColumnSummary summary = ColumnSummary.of(rows);
        double[] factors = summary.standardizing();
        Optional<FloatMatrix> whitening = whitening(rows, summary, random, workers);
        TargetSimilarity likeness = TargetSimilarity.of(training.targets());
        FloatMatrix weights =
                start(Math.min(rows.dimensions(), columns.orElse(MAX_COLUMNS)), rows.dimensions(), random);
        Adam adam = new Adam(weights);
        double rate = RATE / Math.sqrt(weights.values().length);
        for (int step = 0; step < STEPS; step++) {
            int[] batch = RandomDraws.subset(rows.size(), BATCH, random);
            FloatMatrix standard = summary.centre(rows.select(batch), factors);
            FloatMatrix points =
                    whitening.map(matrix -> standard.dots(matrix, Workers.ONE)).orElse(standard);
            FloatMatrix gradient =
                    NcaGradient.of(weights, points, (i, j) -> likeness.between(batch[i], batch[j]), workers);
            adam.climb(gradient, DECAY / rows.size(), rate * (1 - (double) step / STEPS));
        }
        FloatMatrix learned =
                whitening.map(matrix -> weights.times(matrix, workers)).orElse(weights);
        double[][] axes = new double[learned.rows()][learned.columns()];
        for (int axis = 0; axis < axes.length; axis++) {
            double[] row = learned.row(axis);
            Arrays.setAll(axes[axis], column -> row[column] * factors[column]);
        }
        return Transform.projection(summary.means(), axes);
    }

    /**
     * The map that makes standardized columns uncorrelated and changes them least. Without it, a target that lies in the
     * small difference of two columns would take thousands of steps to find.
     */
    private static Optional<FloatMatrix> whitening(
            Vectors rows, ColumnSummary summary, SplittableRandom random, Workers workers) {
        int width = rows.dimensions();
        if (width > PrincipalComponents.NARROW || rows.size() < ROWS_TO_WHITEN * width) {
            return Optional.empty();
        }
        Vectors some = rows.select(RandomDraws.subset(rows.size(), MAX_ROWS_TO_WHITEN, random));
        PrincipalComponents components =
                PrincipalComponents.of(summary.centre(some, summary.standardizing()), width, random, workers);
        FloatMatrix axes = components.axes().transpose();
        FloatMatrix scaled = new FloatMatrix(width, width);
        for (int column = 0; column < width; column++) {
            for (int axis = 0; axis < width; axis++) {
                scaled.set(
                        column,
                        axis,
                        axes.get(column, axis) / Math.sqrt(components.shares()[axis] * width + MIN_VARIANCE));
            }
        }
        return Optional.of(scaled.dots(axes, workers));
    }

    /** The columns as they are if all are kept, and otherwise random axes. */
    private static FloatMatrix start(int count, int width, SplittableRandom random) {
        FloatMatrix weights = new FloatMatrix(count, width);
        for (int axis = 0; axis < count; axis++) {
            for (int column = 0; column < width; column++) {
                double direction = count < width ? random.nextGaussian() / Math.sqrt(width) : axis == column ? 1 : 0;
                weights.set(axis, column, direction * Math.sqrt(START / count));
            }
        }
        return weights;
    }
}
