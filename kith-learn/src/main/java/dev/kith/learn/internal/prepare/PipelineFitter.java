package dev.kith.learn.internal.prepare;

import dev.kith.Precision;
import dev.kith.Vectors;
import dev.kith.internal.exec.Workers;
import dev.kith.learn.Dataset;
import dev.kith.learn.Inputs;
import dev.kith.learn.Scaling;
import dev.kith.learn.Step;
import dev.kith.learn.Transform;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.List;
import java.util.function.LongFunction;

/**
 * Fits a {@link Pipeline}, from the listed training rows alone.
 *
 * @param oneHot whether a column of text becomes a column for each category, rather than one of codes
 */
public record PipelineFitter(List<Step> steps, boolean oneHot, long seed, int threads) {
    /** A pipeline, with the points of the rows that it was fitted on. */
    public record Fit(Pipeline pipeline, Vectors points) {}

    public Fit fit(Dataset data, int[] rows, Scaling scaling, LongFunction<MemorySegment> allocator) {
        Workers workers = new Workers(threads, Workers.ONE.listener());
        Inputs inputs = data.inputs();
        Precision precision = NumberColumns.of(inputs).precision();
        FeatureEncoder encoding = FeatureEncoder.fit(inputs, rows, scaling, oneHot, workers);
        Vectors points = encoding.apply(inputs, rows, precision, allocator, workers);
        List<Transform> transforms = new ArrayList<>();
        for (Step step : steps) {
            transforms.add(step.fit(new Step.Training(points, data.targets().select(rows), seed, threads)));
            points = Pipeline.transform(transforms.getLast(), points, workers);
        }
        return new Fit(new Pipeline(encoding, List.copyOf(transforms), precision, threads), points);
    }
}
