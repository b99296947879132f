package dev.kith.learn;

import dev.kith.Index;
import dev.kith.Method;
import dev.kith.Metric;
import dev.kith.Progress;
import dev.kith.Query;
import dev.kith.learn.internal.numeric.Arguments;
import dev.kith.learn.internal.train.LearnerSettings;
import java.util.List;
import java.util.OptionalDouble;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * An immutable recipe for a model, from {@link Knn}. Each of k, the scaling and the weighting is fixed if you give one
 * value, chosen among your values if you give several, and otherwise chosen among good defaults.
 *
 * <p>If you give none of those three, and no steps, measure or radius, the learner also tries {@link Scaling#LEARNED}
 * with adjusted neighbours, chooses by the Brier score or R², and calibrates its probabilities. Otherwise it is the
 * textbook method.
 *
 * @param <S> the learner's own type
 */
public abstract sealed class Learner<S extends Learner<S>> permits Knn.ForClasses, Knn.ForValues, Knn.ForAny {
    private final LearnerSettings settings;
    private final Function<LearnerSettings, S> constructor;

    Learner(LearnerSettings settings, Function<LearnerSettings, S> constructor) {
        this.settings = settings;
        this.constructor = constructor;
    }

    /** The numbers of neighbours to try. The default is a dozen from 1 to 101, up to a third of the rows. */
    public S k(int... ks) {
        List<Integer> sorted = IntStream.of(ks)
                .map(k -> Arguments.atLeast(1, "k", k))
                .distinct()
                .sorted()
                .boxed()
                .toList();
        return with(copy -> copy.ks = sorted);
    }

    /** Takes the rows within a distance, after any scaling, and at most k of them if k is given. */
    public S radius(double radius) {
        var _ = Query.within(radius);
        return with(copy -> copy.radius = OptionalDouble.of(radius));
    }

    /**
     * The scalings to try. The default is several, or none with a radius, cosine or dot. Haversine, Hamming, Jaccard
     * and Gower are never scaled.
     */
    public S scale(Scaling... scalings) {
        return with(copy -> copy.scalings = Stream.of(scalings).distinct().toList());
    }

    /** The weightings to try. The default is uniform and distance. */
    public S weights(Weighting... weightings) {
        return with(copy -> copy.weightings = Stream.of(weightings).distinct().toList());
    }

    /**
     * The adjustments to try under {@link Scaling#LEARNED}, each from 0 to 1. The default is 0, 0.5 and 1.
     *
     * @see Choice#adjustment
     */
    public S adjust(double... adjustments) {
        List<Double> checked = DoubleStream.of(adjustments)
                .mapToObj(each -> new Choice(1, Scaling.LEARNED, Weighting.UNIFORM, each, 1).adjustment())
                .distinct()
                .toList();
        return with(copy -> copy.adjustments = checked);
    }

    /** Fixes all that a choice holds. */
    public S use(Choice choice) {
        Learner<S> fixed = k(choice.k())
                .scale(choice.scaling())
                .weights(choice.weighting())
                .adjust(choice.adjustment());
        return fixed.with(copy -> copy.confidence = choice.confidence());
    }

    /**
     * Of two classes, predicts {@code label} whenever its probability is at least {@code probability}. The default is
     * the likelier class.
     */
    public S threshold(Object label, double probability) {
        return with(copy -> {
            copy.thresholdLabel = label;
            copy.threshold = probability;
        });
    }

    /**
     * Keeps these features although they restate the target, as is right if new rows will have them. With any other
     * such feature a score is refused, and a model is made with a warning in the log {@code dev.kith}. Where the
     * columns have no names, a score gets that warning too, and a feature goes by its position.
     *
     * @see Evaluation#targetCopies
     */
    public S keep(String... features) {
        return with(copy -> copy.kept = List.of(features));
    }

    /** Gives each class the same total weight in the training rows, so that rare classes are not outvoted. */
    public S balanced() {
        return with(copy -> copy.balanced = true);
    }

    /**
     * Fills each missing value from this many of the nearest training rows that have it, rather than with its column's mean.
     *
     * @throws IllegalArgumentException if k is below 1
     */
    public S impute(int k) {
        return with(copy -> copy.donors = Arguments.atLeast(1, "the imputation's k", k));
    }

    /** The steps that follow the scaling, in order. */
    public S steps(Step... steps) {
        return with(copy -> copy.steps = List.of(steps));
    }

    /** How distances are measured. The default is Euclidean. */
    public S metric(Metric metric) {
        return with(copy -> copy.metric = metric);
    }

    /** How neighbours are found, in the model and in the folds alike. The default is {@link Method#auto}. */
    public S method(Method method) {
        return with(copy -> copy.method = method);
    }

    /** Lets the search be approximate, as {@link Index.Builder#targetRecall} does. */
    public S targetRecall(double recall) {
        return with(copy -> copy.recall = OptionalDouble.of(recall));
    }

    /** About how many rows the model will predict. With few, its index skips preparation that would not pay. */
    public S expectedQueries(long queries) {
        return with(copy -> copy.expectedQueries = queries);
    }

    /** The rows that the model will predict, or some like them, on which a {@link #targetRecall} is then calibrated. */
    public S sampleQueries(Inputs queries) {
        return with(copy -> copy.sampleQueries = queries);
    }

    /** How rows are dealt for validation. The default is five shuffled folds. */
    public S folds(Folds folds) {
        return with(copy -> copy.folds = folds.rule());
    }

    /**
     * What to choose by, and to give the score in. The default score is accuracy, balanced accuracy if classes are
     * balanced, or R².
     */
    public S measure(Measure measure) {
        return with(copy -> copy.measure = measure);
    }

    /** The most rows to validate on. The default is from 2,000 to 20,000, fewer with more columns and scalings. */
    public S sample(int rows) {
        return with(copy -> copy.sample = Arguments.atLeast(1, "the sample", rows));
    }

    /** The seed of every random choice. The default is 0. */
    public S seed(long seed) {
        return with(copy -> copy.seed = seed);
    }

    /** The threads for fitting and searching. The default is all cores. No result depends on it. */
    public S threads(int threads) {
        return with(copy -> copy.threads = Arguments.atLeast(1, "threads", threads));
    }

    /** Who hears how the work is getting on. */
    public S progress(Progress progress) {
        return with(copy -> copy.progress = progress);
    }

    /** Chooses what is not fixed, and trains on all the rows. */
    public Model<?> fit(Dataset data) {
        return evaluate(data).model();
    }

    /**
     * Cross-validates every choice.
     *
     * @throws TargetCopyException if a feature restates the target
     */
    public Validation validate(Dataset data) {
        return evaluate(data).validation();
    }

    /**
     * Scores this recipe, its choosing included, on rows that had no part in it.
     *
     * @throws TargetCopyException if a feature restates the target
     */
    public Assessment assess(Dataset data) {
        return evaluate(data).assessment();
    }

    /** Gives the validation, the assessment and the model together, with no search done twice. */
    public Evaluation evaluate(Dataset data) {
        return new Evaluation(data, settings);
    }

    private S with(Consumer<LearnerSettings> change) {
        LearnerSettings copy = settings.copy();
        change.accept(copy);
        return constructor.apply(copy);
    }
}
