package dev.kith.learn.internal.train;

import dev.kith.Index;
import dev.kith.Method;
import dev.kith.Metric;
import dev.kith.Progress;
import dev.kith.internal.exec.Workers;
import dev.kith.learn.Inputs;
import dev.kith.learn.Labels;
import dev.kith.learn.Measure;
import dev.kith.learn.Scaling;
import dev.kith.learn.Step;
import dev.kith.learn.Targets;
import dev.kith.learn.Weighting;
import dev.kith.learn.internal.prepare.PipelineFitter;
import dev.kith.learn.internal.vote.Threshold;
import java.util.List;
import java.util.OptionalDouble;
import org.jspecify.annotations.Nullable;

/** What a {@link dev.kith.learn.Learner} was told. Only a fresh copy is ever changed. An empty list leaves a choice open. */
public final class LearnerSettings implements Cloneable {
    public List<Integer> ks = List.of();
    public List<Scaling> scalings = List.of();
    public List<Weighting> weightings = List.of();
    public List<Double> adjustments = List.of();
    public double confidence = 1;
    public List<Step> steps = List.of();
    public OptionalDouble radius = OptionalDouble.empty();
    public int donors;
    public List<String> kept = List.of();
    public boolean balanced;
    public @Nullable Object thresholdLabel;
    public double threshold;
    public Metric metric = Metric.EUCLIDEAN;
    public Method method = Method.auto();
    public OptionalDouble recall = OptionalDouble.empty();
    public long expectedQueries = Long.MAX_VALUE;
    public @Nullable Inputs sampleQueries;
    public FoldRule folds = FoldRule.DEFAULT;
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

    /** These settings for a part of the work, which has its own threads and reports nothing. */
    public LearnerSettings silent(int share) {
        LearnerSettings copy = copy();
        copy.threads = share;
        copy.progress = Progress.NONE;
        return copy;
    }

    /** The metric for the points of some inputs. Plain Gower takes their columns of text as its categories. */
    public Metric metricFor(Inputs inputs) {
        if (!metric.equals(Metric.GOWER) || inputs.textNames().isEmpty()) {
            return metric;
        }
        if (!steps.isEmpty()) {
            throw new IllegalArgumentException("gower takes no steps where there are categories");
        }
        return Metric.gower(inputs.categorical());
    }

    /** The threads, in silence. */
    public Workers workers() {
        return new Workers(threads, Workers.ONE.listener());
    }

    public @Nullable Threshold threshold(Targets targets) {
        if (thresholdLabel == null) {
            return null;
        }
        if (targets instanceof Labels<?> labels) {
            return Threshold.of(labels, thresholdLabel, threshold);
        }
        throw new IllegalArgumentException("only classes take a threshold, and these targets are numbers");
    }

    public PipelineFitter pipelineFitter() {
        boolean oneHot = !metric.isGower() && !metric.equals(Metric.HAMMING);
        if (donors > 0 && !oneHot) {
            throw new IllegalArgumentException(metric + " takes missing values as they are, and no imputation");
        }
        return new PipelineFitter(steps, oneHot, metric.isGower(), donors, seed, threads);
    }

    public Index.Builder index(Metric fitted, long queries) {
        Index.Builder builder = Index.builder()
                .metric(fitted)
                .method(method)
                .seed(seed)
                .threads(threads)
                .progress(progress)
                .expectedQueries(queries);
        recall.ifPresent(builder::targetRecall);
        return builder;
    }
}
