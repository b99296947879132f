package dev.kith.learn.internal.adapt;

import dev.kith.Vectors;
import dev.kith.internal.exec.Workers;
import dev.kith.internal.linalg.FloatArrays;
import dev.kith.learn.Labels;
import dev.kith.learn.Step;
import dev.kith.learn.Targets;
import dev.kith.learn.Values;
import dev.kith.learn.internal.numeric.RandomDraws;
import java.util.Arrays;
import java.util.SplittableRandom;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * What is learned from standardized training rows.
 *
 * @param weighting makes the points that are searched
 * @param trend predicts the targets from those points
 * @param importances for each feature, its share of the squared distance between two rows
 */
public record LearnedScaling(ColumnWeighting weighting, Trend trend, double[] importances) {
    /** Wider rows are pixels or embeddings, and get a learned scaling only if it is asked for. */
    public static final int MAX_COLUMNS = 2_000;

    /** The most classes or numeric targets. Each needs a fit of its own. */
    public static final int MAX_OUTPUTS = 100;

    /** It learns from a sample of about this many numbers, over the outputs. */
    private static final int SAMPLE_NUMBERS = 1 << 22;

    private static final int MIN_SAMPLE = 2_000;
    private static final int MAX_SAMPLE = 30_000;

    /**
     * Learns from rows whose first {@code numbers} columns are standardized numbers, and the rest categories.
     *
     * @param sources for each column, the feature that it encodes, in ascending order
     * @param rowWeights the weight of each row
     */
    public static LearnedScaling fit(
            Step.Training training, int numbers, int[] sources, IntToDoubleFunction rowWeights) {
        Vectors all = training.rows();
        if (outputs(training.targets()) > MAX_OUTPUTS) {
            throw new IllegalArgumentException("learned scaling takes at most " + MAX_OUTPUTS
                    + " classes or targets, not " + outputs(training.targets()));
        }
        SplittableRandom random = new SplittableRandom(training.seed());
        int size = Math.clamp(SAMPLE_NUMBERS / all.dimensions() / outputs(training.targets()), MIN_SAMPLE, MAX_SAMPLE);
        int[] rows = RandomDraws.subset(all.size(), size, random);
        float[][] columns = columns(all, rows);
        ColumnWeighting straightening = ColumnWeighting.straighten(columns, numbers);
        TrendFitter trend = new TrendFitter(
                columns,
                sources,
                training.targets().select(rows),
                IntStream.of(rows).mapToDouble(rowWeights).toArray(),
                new Workers(training.threads(), Workers.ONE.listener()));
        double[] deviations =
                Stream.of(columns).mapToDouble(FloatArrays::deviation).toArray();
        double[] weights = WeightLearner.learn(columns, deviations, sources, trend.responses(), all.size(), random);
        return new LearnedScaling(
                straightening.weighted(weights),
                trend.trend().weighted(weights),
                importances(weights, deviations, sources));
    }

    private static float[][] columns(Vectors table, int[] rows) {
        float[][] columns = new float[table.dimensions()][rows.length];
        double[] point = new double[columns.length];
        for (int i = 0; i < rows.length; i++) {
            scatter(table.row(rows[i], point), columns, i);
        }
        return columns;
    }

    private static void scatter(double[] point, float[][] columns, int row) {
        for (int column = 0; column < columns.length; column++) {
            columns[column][row] = (float) point[column];
        }
    }

    private static double[] importances(double[] weights, double[] deviations, int[] sources) {
        double[] variances = new double[sources[sources.length - 1] + 1];
        for (int column = 0; column < weights.length; column++) {
            variances[sources[column]] += Math.pow(weights[column] * deviations[column], 2);
        }
        double total = Arrays.stream(variances).sum();
        return Arrays.stream(variances)
                .map(variance -> total > 0 ? variance / total : 0)
                .toArray();
    }

    /** The classes, or the numeric targets. */
    public static int outputs(Targets targets) {
        return switch (targets) {
            case Labels<?> labels -> labels.classes().size();
            case Values values -> values.width();
        };
    }
}
