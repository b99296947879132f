package dev.kith.learn.treat;

import dev.kith.internal.exec.Workers;
import dev.kith.learn.Step.Training;
import dev.kith.learn.Transform;
import dev.kith.learn.internal.numeric.ColumnSummary;
import dev.kith.learn.internal.numeric.PrincipalComponents;
import java.util.Arrays;
import java.util.OptionalInt;
import java.util.SplittableRandom;

/** The projections that do not look at the target. */
final class Projections {
    private static final double KEPT_VARIANCE = 0.95;
    private static final int MAX_PRINCIPAL = 64;
    private static final int MAX_RANDOM = 128;

    private Projections() {}

    static Transform principal(Training training, OptionalInt columns) {
        Workers workers = new Workers(training.threads(), Workers.ONE.listener());
        PrincipalComponents components =
                PrincipalComponents.of(training.rows(), columns.orElse(MAX_PRINCIPAL), training.seed(), workers);
        int found = components.axes().rows();
        double[][] axes = new double
                [columns.isPresent() ? found : components.holding(KEPT_VARIANCE).orElse(found)][];
        Arrays.setAll(axes, components.axes()::row);
        return Transform.projection(ColumnSummary.of(training.rows()).means(), axes);
    }

    /** Normal axes, scaled so that a squared distance keeps its expected value (Johnson and Lindenstrauss). */
    static Transform random(Training training, OptionalInt columns) {
        int width = training.rows().dimensions();
        int count = Math.min(width, columns.orElse(Math.min(MAX_RANDOM, Math.ceilDiv(width, 2))));
        SplittableRandom random = new SplittableRandom(training.seed());
        double[][] axes = new double[count][width];
        for (double[] axis : axes) {
            Arrays.setAll(axis, _ -> random.nextGaussian() / Math.sqrt(count));
        }
        // Any centre gives the same distances; one inside the data keeps large offsets from cancelling.
        return Transform.projection(ColumnSummary.of(training.rows()).means(), axes);
    }
}
