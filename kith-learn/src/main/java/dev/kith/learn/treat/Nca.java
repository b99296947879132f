package dev.kith.learn.treat;

import dev.kith.Vectors;
import dev.kith.internal.exec.Workers;
import dev.kith.learn.Step.Training;
import dev.kith.learn.Transform;
import dev.kith.learn.numeric.Components;
import dev.kith.learn.numeric.Dense;
import dev.kith.learn.numeric.Draws;
import dev.kith.learn.numeric.Moments;
import dev.kith.learn.relevance.Likeness;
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
    private static final int MOST_COLUMNS = 32;
    private static final int BATCH = 256;
    private static final int STEPS = 100;

    /** The variance of the first images. It is small, so that at first each row may pick many others. */
    private static final double START = 4;

    private static final double RATE = 0.5;

    /** The pull of each weight towards 0, over the row count. It keeps few rows from being fitted by chance. */
    private static final double DECAY = 8;

    /** The rows for each column from which their correlations are known well enough to be undone. */
    private static final int ROWS_TO_WHITEN = 10;

    private static final int MOST_ROWS_TO_WHITEN = 20_000;

    /** What is added to each direction's variance before whitening, so that rounding is not blown up. */
    private static final double LEAST_VARIANCE = 1e-3;

    private Nca() {}

    static Transform fit(Training training, OptionalInt columns) {
        Vectors rows = training.rows();
        Workers workers = new Workers(training.threads(), Workers.ONE.listener());
        SplittableRandom random = new SplittableRandom(training.seed());
        Moments moments = Moments.of(rows);
        double[] factors = moments.standardizing();
        Optional<Dense> whitening = whitening(rows, moments, random, workers);
        Likeness likeness = Likeness.of(training.targets());
        Dense weights = start(Math.min(rows.dimensions(), columns.orElse(MOST_COLUMNS)), rows.dimensions(), random);
        Adam adam = new Adam(weights);
        double rate = RATE / Math.sqrt(weights.values().length);
        for (int step = 0; step < STEPS; step++) {
            int[] batch = Draws.subset(rows.size(), BATCH, random);
            Dense standard = moments.centre(rows.select(batch), factors);
            Dense points =
                    whitening.map(matrix -> standard.dots(matrix, Workers.ONE)).orElse(standard);
            Dense gradient = NcaGradient.of(weights, points, (i, j) -> likeness.between(batch[i], batch[j]), workers);
            adam.climb(gradient, DECAY / rows.size(), rate * (1 - (double) step / STEPS));
        }
        Dense learned = whitening.map(matrix -> weights.times(matrix, workers)).orElse(weights);
        double[][] axes = new double[learned.rows()][learned.columns()];
        for (int axis = 0; axis < axes.length; axis++) {
            double[] row = learned.row(axis);
            Arrays.setAll(axes[axis], column -> row[column] * factors[column]);
        }
        return Transform.projection(moments.mean(), axes);
    }

    /**
     * The map that makes standardized columns uncorrelated and changes them least. Without it, a target that lies in the
     * small difference of two columns would take thousands of steps to find.
     */
    private static Optional<Dense> whitening(Vectors rows, Moments moments, SplittableRandom random, Workers workers) {
        int width = rows.dimensions();
        if (width > Components.NARROW || rows.size() < ROWS_TO_WHITEN * width) {
            return Optional.empty();
        }
        Vectors some = rows.select(Draws.subset(rows.size(), MOST_ROWS_TO_WHITEN, random));
        Components components = Components.of(moments.centre(some, moments.standardizing()), width, random, workers);
        Dense axes = components.axes().transpose();
        Dense scaled = new Dense(width, width);
        for (int column = 0; column < width; column++) {
            for (int axis = 0; axis < width; axis++) {
                scaled.set(
                        column,
                        axis,
                        axes.get(column, axis) / Math.sqrt(components.shares()[axis] * width + LEAST_VARIANCE));
            }
        }
        return Optional.of(scaled.dots(axes, workers));
    }

    /** The columns as they are if all are kept, and otherwise random axes. */
    private static Dense start(int count, int width, SplittableRandom random) {
        Dense weights = new Dense(count, width);
        for (int axis = 0; axis < count; axis++) {
            for (int column = 0; column < width; column++) {
                double direction = count < width ? random.nextGaussian() / Math.sqrt(width) : axis == column ? 1 : 0;
                weights.set(axis, column, direction * Math.sqrt(START / count));
            }
        }
        return weights;
    }
}
