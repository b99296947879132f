package dev.kith.learn.internal.prepare;

import dev.kith.Precision;
import dev.kith.Vectors;
import dev.kith.internal.exec.Workers;
import dev.kith.learn.Dataset;
import dev.kith.learn.Inputs;
import dev.kith.learn.Scaling;
import dev.kith.learn.Step;
import dev.kith.learn.Transform;
import dev.kith.learn.internal.adapt.LearnedScaling;
import dev.kith.learn.internal.donor.PointImputer;
import dev.kith.learn.internal.numeric.NumberColumns;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.List;
import java.util.function.LongFunction;

/**
 * Fits a {@link Pipeline}, from the listed training rows alone.
 *
 * @param oneHot whether a column of text becomes a column for each category, rather than one of codes
 * @param keepsMissing whether the metric takes missing values as they are
 * @param donors the neighbours from which a missing value is filled, or 0 for the mean
 */
public record PipelineFitter(
        List<Step> steps, boolean oneHot, boolean keepsMissing, int donors, long seed, int threads) {
    /** A pipeline, with the points of the rows that it was fitted on. */
    public record Fit(Pipeline pipeline, Vectors points) {}

    public Fit fit(Dataset data, int[] rows, Scaling scaling, LongFunction<MemorySegment> memory) {
        LongFunction<MemorySegment> allocator = Pipeline.reusing(memory);
        Workers workers = new Workers(threads, Workers.ONE.listener());
        Inputs inputs = data.inputs();
        Precision precision = NumberColumns.of(inputs.numbers(), inputs.size()).precision();
        FeatureEncoder encoding =
                FeatureEncoder.fit(inputs, rows, scaling, oneHot, keepsMissing || donors > 0, workers);
        Vectors points = encoding.apply(inputs, rows, precision, allocator, workers);
        PointImputer imputer = null;
        if (donors > 0) {
            imputer = PointImputer.fit(points, encoding.sources(), donors, workers);
            points = imputer.apply(points, workers);
        }
        LearnedScaling learned = null;
        if (scaling == Scaling.LEARNED) {
            Step.Training training = new Step.Training(points, data.targets().select(rows), seed, threads);
            learned = LearnedScaling.fit(
                    training, inputs.numberNames().size(), encoding.sources(), i -> data.weight(rows[i]));
            points = Pipeline.transform(learned.weighting(), points, allocator, workers);
        }
        List<Transform> transforms = new ArrayList<>();
        for (Step step : steps) {
            transforms.add(step.fit(new Step.Training(points, data.targets().select(rows), seed, threads)));
            points = Pipeline.transform(transforms.getLast(), points, allocator, workers);
        }
        return new Fit(new Pipeline(encoding, imputer, learned, List.copyOf(transforms), precision, threads), points);
    }
}
