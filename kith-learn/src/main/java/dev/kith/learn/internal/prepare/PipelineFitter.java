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
import dev.kith.learn.internal.numeric.NumberColumns;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.List;
import java.util.function.LongFunction;

/**
 * Fits a {@link Pipeline}, from the listed training rows alone.
 *
 * @param coding what a column of text becomes
 */
public record PipelineFitter(List<Step> steps, CategoryEncoder.Coding coding, long seed, int threads) {
    /** A pipeline, with the points of the rows that it was fitted on. */
    public record Fit(Pipeline pipeline, Vectors points) {}

    public Fit fit(Dataset data, int[] rows, Scaling scaling, LongFunction<MemorySegment> allocator) {
        Workers workers = new Workers(threads, Workers.ONE.listener());
        Inputs inputs = data.inputs();
        Precision precision = NumberColumns.of(inputs.numbers(), inputs.size()).precision();
        FeatureEncoder encoding = FeatureEncoder.fit(inputs, rows, scaling, coding, workers);
        Vectors points = encoding.apply(inputs, rows, precision, allocator, workers);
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
        return new Fit(new Pipeline(encoding, learned, List.copyOf(transforms), precision, threads), points);
    }
}
