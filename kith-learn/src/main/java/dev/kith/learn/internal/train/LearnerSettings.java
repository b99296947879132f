package dev.kith.learn.internal.train;

import dev.kith.Index;
import dev.kith.Method;
import dev.kith.Metric;
import dev.kith.Progress;
import dev.kith.learn.Choice;
import dev.kith.learn.Folds;
import dev.kith.learn.Learner;
import dev.kith.learn.Measure;
import dev.kith.learn.Scaling;
import dev.kith.learn.Step;
import dev.kith.learn.Targets;
import dev.kith.learn.Values;
import dev.kith.learn.Weighting;
import dev.kith.learn.internal.prepare.PipelineFitter;
import java.util.List;
import java.util.OptionalDouble;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** What a {@link Learner} was told, and the defaults for what it was not. Only a fresh copy is ever changed. */
public final class LearnerSettings implements Cloneable {
    /** Odd, and about evenly spaced in their logarithms, since the score changes ever more slowly with k. */
    private static final int[] DEFAULT_KS = {1, 3, 5, 7, 9, 11, 15, 21, 31, 45, 65, 101};

    private static final int MIN_ROWS_PER_NEIGHBOR = 3;
    private static final int MAX_SAMPLE = 20_000;
    private static final int MIN_SAMPLE = 2_000;

    /** Up to this many columns, the cost of a search lies mostly in keeping its neighbours. */
    private static final double CHEAP_COLUMNS = 200;

    public List<Integer> ks = List.of();
    public List<Scaling> scalings = List.of();
    public List<Weighting> weightings = List.of();
    public List<Step> steps = List.of();
    public OptionalDouble radius = OptionalDouble.empty();
    public boolean balanced;
    public Metric metric = Metric.EUCLIDEAN;
    public Method method = Method.auto();
    public OptionalDouble recall = OptionalDouble.empty();
    public long expectedQueries = Long.MAX_VALUE;
    public Folds folds = Folds.of(5);

    public @Nullable Measure measure;

    public int sample;
    public long seed;
    public int threads = Runtime.getRuntime().availableProcessors();
    public Progress progress = Progress.NONE;

    public LearnerSettings copy() {
        try {
            return (LearnerSettings) clone();
        } catch (CloneNotSupportedException e) {
            throw new AssertionError(e);
        }
    }

    public ParameterGrid grid(int rows) {
        return new ParameterGrid(scalings(), weightings(), ks(rows));
    }

    public Measure measure(Targets targets) {
        if (measure == null) {
            return targets instanceof Values ? Measure.R2 : balanced ? Measure.BALANCED_ACCURACY : Measure.ACCURACY;
        }
        return measure.check(targets);
    }

    /** The rows to validate on. A validation costs rows² × columns for each scaling, and the default caps that. */
    public int sampleSize(int rows, int columns) {
        if (sample > 0) {
            return Math.min(rows, sample);
        }
        double cost = scalings().size() * Math.max(1, columns / CHEAP_COLUMNS);
        int size = Math.max(MIN_SAMPLE, (int) (MAX_SAMPLE / Math.sqrt(cost)) / 1000 * 1000);
        // Sampling is worth it only if enough rows remain to score the choice on.
        return rows > size + size / 2 ? size : rows;
    }

    public PipelineFitter preparer() {
        return new PipelineFitter(steps, !metric.equals(Metric.HAMMING), seed, threads);
    }

    Index.Builder index(long queries) {
        Index.Builder builder = Index.builder()
                .metric(metric)
                .method(method)
                .seed(seed)
                .threads(threads)
                .expectedQueries(queries);
        recall.ifPresent(builder::targetRecall);
        return builder;
    }

    private int[] ks(int rows) {
        if (!ks.isEmpty()) {
            return ks.stream().mapToInt(k -> k).toArray();
        }
        return radius.isPresent()
                ? new int[] {Choice.ALL}
                : IntStream.of(DEFAULT_KS)
                        .filter(k -> k == 1 || k <= rows / MIN_ROWS_PER_NEIGHBOR)
                        .toArray();
    }

    private List<Scaling> scalings() {
        if (metric.equals(Metric.HAVERSINE) || metric.equals(Metric.HAMMING)) {
            return List.of(Scaling.NONE);
        }
        if (!scalings.isEmpty()) {
            return scalings;
        }
        // A radius is meant in the data's own units, and a step is too costly to fit for every scaling.
        if (radius.isPresent()) {
            return List.of(Scaling.NONE);
        }
        return steps.isEmpty()
                ? List.of(Scaling.STANDARD, Scaling.NONE, Scaling.MINMAX, Scaling.ROBUST)
                : List.of(Scaling.STANDARD, Scaling.NONE);
    }

    private List<Weighting> weightings() {
        if (metric.equals(Metric.DOT) && weightings.contains(Weighting.DISTANCE)) {
            throw new IllegalArgumentException(
                    "distance weights do not work with dot, whose distances can be negative");
        }
        if (!weightings.isEmpty()) {
            return weightings;
        }
        boolean mayBeNegative = metric.equals(Metric.DOT) || metric.isCustom();
        return mayBeNegative || ks.equals(List.of(1))
                ? List.of(Weighting.UNIFORM)
                : List.of(Weighting.UNIFORM, Weighting.DISTANCE);
    }
}
