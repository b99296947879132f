package dev.kith.learn.internal.train;

import dev.kith.Metric;
import dev.kith.MetricGeometry;
import dev.kith.Vectors;
import dev.kith.internal.exec.Workers;
import dev.kith.learn.Choice;
import dev.kith.learn.Dataset;
import dev.kith.learn.Inputs;
import dev.kith.learn.Measure;
import dev.kith.learn.Scaling;
import dev.kith.learn.Targets;
import dev.kith.learn.Values;
import dev.kith.learn.Weighting;
import dev.kith.learn.internal.adapt.LearnedScaling;
import dev.kith.learn.internal.numeric.ColumnSummary;
import dev.kith.learn.internal.numeric.Quantiles;
import java.util.List;
import java.util.stream.IntStream;

/**
 * The choices to try on a dataset, and how to judge them: what the learner was told, and defaults for the rest.
 *
 * @param grids one for each scaling
 * @param criterion what the choice is made by
 * @param headline what the chosen model's score is given in
 * @param calibrates whether each choice gets the confidence that its validation supports
 * @param sampleSize the rows to validate on
 */
public record SearchSpace(
        List<ParameterGrid> grids, Measure criterion, Measure headline, boolean calibrates, int sampleSize) {
    /** Odd, and about evenly spaced in their logarithms, since the score changes ever more slowly with k. */
    private static final int[] DEFAULT_KS = {1, 3, 5, 7, 9, 11, 15, 21, 31, 45, 65, 101};

    private static final double[] DEFAULT_ADJUSTMENTS = {0, 0.5, 1};
    private static final int MIN_ROWS_PER_NEIGHBOR = 3;

    /** Fewer rows cannot tell a column's weight, or how far a vote can be trusted. */
    private static final int MIN_ROWS_TO_ADAPT = 30;

    /** A scaling is learned afresh in each fold, which is too slow for leaving one row out at a time. */
    private static final int MAX_FOLDS_TO_LEARN = 20;

    private static final int MAX_INNER_FOLD_ROWS = 400;
    private static final int FEW_ROWS = 500;

    /** Columns whose ranges mostly lie within this factor may share a unit. */
    private static final double MAX_RANGE_RATIO = 5;

    /** A validation that learns its scaling costs about as much as one of this many textbook scalings. */
    private static final int LEARNED_COST = 3;

    private static final int MAX_SAMPLE = 20_000;
    private static final int MIN_SAMPLE = 2_000;

    /** Up to this many columns, the cost of a search lies mostly in keeping its neighbours. */
    private static final double CHEAP_COLUMNS = 200;

    /** The choices for a dataset with this many usable rows. */
    public static SearchSpace of(LearnerSettings settings, Dataset data, int rows) {
        boolean adapts = settings.ks.isEmpty()
                && settings.scalings.isEmpty()
                && settings.weightings.isEmpty()
                && settings.steps.isEmpty()
                && settings.measure == null
                && settings.radius.isEmpty()
                && rows >= MIN_ROWS_TO_ADAPT;
        List<Scaling> textbook = scalings(settings, data.inputs());
        List<Scaling> scalings =
                adapts && textbook.size() > 1 && canLearn(settings, data) ? withLearned(data, rows) : textbook;
        int sampleSize = sampleSize(
                settings,
                rows,
                (scalings.contains(Scaling.LEARNED) ? LEARNED_COST : scalings.size())
                        * Math.max(1, data.inputs().columns() / CHEAP_COLUMNS));
        int[] ks = ks(settings, sampleSize);
        List<ParameterGrid> grids = scalings.stream()
                .map(scaling -> new ParameterGrid(
                        scaling,
                        weightings(settings, scaling),
                        ks,
                        adjustments(settings, scaling),
                        settings.confidence))
                .toList();
        Measure headline = headline(settings, data.targets());
        boolean calibrates = adapts && headline == Measure.ACCURACY;
        return new SearchSpace(grids, calibrates ? Measure.BRIER : headline, headline, calibrates, sampleSize);
    }

    /** The most rows of an inner fold to score. Choosing among near equals needs no more, and they cost searches. */
    public int innerFoldRows() {
        return grids.getLast().scaling() == Scaling.LEARNED ? MAX_INNER_FOLD_ROWS : Integer.MAX_VALUE;
    }

    /**
     * How far apart, around a circle, an outer fold and its inner folds may be. Each pair costs a fit of a learned
     * scaling, and where rows are not few, the two adjacent folds hold enough to choose by.
     */
    public int innerFoldReach() {
        return grids.getLast().scaling() == Scaling.LEARNED && sampleSize > FEW_ROWS ? 1 : Integer.MAX_VALUE;
    }

    public boolean isSingle() {
        return grids.size() == 1 && grids.getFirst().cells() == 1;
    }

    public Choice first() {
        return grids.getFirst().choice(0, grids.getFirst().confidence());
    }

    private static Measure headline(LearnerSettings settings, Targets targets) {
        if (settings.measure != null) {
            return settings.measure.check(targets);
        }
        return targets instanceof Values
                ? Measure.R2
                : settings.balanced ? Measure.BALANCED_ACCURACY : Measure.ACCURACY;
    }

    /**
     * A learned scaling starts from the standard one, and falls behind it only where there are few rows to learn from.
     * No scaling at all can win where the columns share a unit, as pixels do.
     */
    private static List<Scaling> withLearned(Dataset data, int rows) {
        if (rows <= FEW_ROWS) {
            return List.of(Scaling.STANDARD, Scaling.NONE, Scaling.LEARNED);
        }
        return sharesUnit(data) ? List.of(Scaling.NONE, Scaling.LEARNED) : List.of(Scaling.LEARNED);
    }

    private static boolean sharesUnit(Dataset data) {
        if (!data.inputs().textNames().isEmpty()) {
            return false;
        }
        Vectors numbers = data.inputs().numbers().orElseThrow();
        ColumnSummary summary = new ColumnSummary(numbers, data.usableRows(), false, Workers.ONE);
        double[] ranges = IntStream.range(0, numbers.dimensions())
                .mapToDouble(summary::range)
                .filter(range -> range > 0)
                .toArray();
        return ranges.length > 0 && Quantiles.of(ranges, 0.9) <= MAX_RANGE_RATIO * Quantiles.of(ranges, 0.1);
    }

    private static boolean canLearn(LearnerSettings settings, Dataset data) {
        return settings.metric.geometry().kind() == MetricGeometry.Kind.FLAT
                && settings.folds.count() <= MAX_FOLDS_TO_LEARN
                && data.inputs().columns() <= LearnedScaling.MAX_COLUMNS
                && LearnedScaling.outputs(data.targets()) <= LearnedScaling.MAX_OUTPUTS;
    }

    /** A validation costs rows² times the given cost, and the default sample caps that. */
    private static int sampleSize(LearnerSettings settings, int rows, double cost) {
        if (settings.sample > 0) {
            return Math.min(rows, settings.sample);
        }
        int size = Math.max(MIN_SAMPLE, (int) (MAX_SAMPLE / Math.sqrt(cost)) / 1000 * 1000);
        // Sampling is worth it only if enough rows remain to score the choice on.
        return rows > size + size / 2 ? size : rows;
    }

    private static int[] ks(LearnerSettings settings, int rows) {
        if (!settings.ks.isEmpty()) {
            return settings.ks.stream().mapToInt(k -> k).toArray();
        }
        return settings.radius.isPresent()
                ? new int[] {Choice.ALL}
                : IntStream.of(DEFAULT_KS)
                        .filter(k -> k == 1 || k <= rows / MIN_ROWS_PER_NEIGHBOR)
                        .toArray();
    }

    /** The textbook scalings to try, of which the first is the usual one. */
    public static List<Scaling> scalings(LearnerSettings settings, Inputs inputs) {
        Metric metric = settings.metric;
        if (metric.equals(Metric.HAVERSINE)
                || metric.equals(Metric.HAMMING)
                || metric.isGower()
                || metric.equals(Metric.JACCARD)) {
            return List.of(Scaling.NONE);
        }
        if (!settings.scalings.isEmpty()) {
            return settings.scalings;
        }
        // A radius is meant in the data's own units. Scaling would fill sparse rows, and turn the directions that
        // cosine
        // and dot compare. Mahalanobis undoes it.
        if (settings.radius.isPresent()
                || inputs.numbers().filter(Vectors::isSparse).isPresent()
                || metric.equals(Metric.COSINE)
                || metric.equals(Metric.DOT)
                || metric.isMahalanobis()) {
            return List.of(Scaling.NONE);
        }

        // A step is too costly to fit for every scaling.
        return settings.steps.isEmpty()
                ? List.of(Scaling.STANDARD, Scaling.NONE, Scaling.MINMAX, Scaling.ROBUST)
                : List.of(Scaling.STANDARD, Scaling.NONE);
    }

    private static List<Weighting> weightings(LearnerSettings settings, Scaling scaling) {
        if (settings.metric.equals(Metric.DOT)
                && settings.weightings.stream().anyMatch(each -> !each.isCustom() && !each.equals(Weighting.UNIFORM))) {
            throw new IllegalArgumentException(
                    "distance weights do not work with dot, whose distances can be negative");
        }
        if (!settings.weightings.isEmpty()) {
            return settings.weightings;
        }
        if (settings.metric.equals(Metric.DOT) || settings.metric.isCustom() || settings.ks.equals(List.of(1))) {
            return List.of(Weighting.UNIFORM);
        }
        return scaling == Scaling.LEARNED
                ? List.of(Weighting.GAUSSIAN, Weighting.DISTANCE)
                : List.of(Weighting.UNIFORM, Weighting.DISTANCE);
    }

    private static double[] adjustments(LearnerSettings settings, Scaling scaling) {
        if (scaling != Scaling.LEARNED || !settings.steps.isEmpty()) {
            return new double[] {0};
        }
        return settings.adjustments.isEmpty()
                ? DEFAULT_ADJUSTMENTS
                : settings.adjustments.stream().mapToDouble(each -> each).toArray();
    }
}
