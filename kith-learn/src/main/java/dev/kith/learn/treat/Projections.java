package dev.kith.learn.treat;

import dev.kith.internal.exec.Workers;
import dev.kith.learn.Step.Training;
import dev.kith.learn.Transform;
import dev.kith.learn.numeric.Components;
import dev.kith.learn.numeric.Moments;
import java.util.Arrays;
import java.util.OptionalInt;
import java.util.SplittableRandom;

/** The projections that do not look at the target. */
final class Projections {
    private static final double KEPT_VARIANCE = 0.95;
    private static final int MOST_PRINCIPAL = 64;
    private static final int MOST_RANDOM = 128;

    private Projections() {}

    static Transform principal(Training training, OptionalInt columns) {
        Workers workers = new Workers(training.threads(), Workers.ONE.listener());
        Components components =
                Components.of(training.rows(), columns.orElse(MOST_PRINCIPAL), training.seed(), workers);
        int found = components.axes().rows();
        double[][] axes = new double
                [columns.isPresent() ? found : components.holding(KEPT_VARIANCE).orElse(found)][];
        Arrays.setAll(axes, components.axes()::row);
        return Transform.projection(Moments.of(training.rows()).mean(), axes);
    }

    /** Normal axes, scaled so that a squared distance keeps its expected value (Johnson and Lindenstrauss). */
    static Transform random(Training training, OptionalInt columns) {
        int width = training.rows().dimensions();
        int count = Math.min(width, columns.orElse(Math.min(MOST_RANDOM, Math.ceilDiv(width, 2))));
        SplittableRandom random = new SplittableRandom(training.seed());
        double[][] axes = new double[count][width];
        for (double[] axis : axes) {
            Arrays.setAll(axis, _ -> random.nextGaussian() / Math.sqrt(count));
        }
        // Any centre gives the same distances; one inside the data keeps large offsets from cancelling.
        return Transform.projection(Moments.of(training.rows()).mean(), axes);
    }
}
