package dev.kith.learn.internal.train;

import dev.kith.Index;
import dev.kith.Neighbors;
import dev.kith.Progress;
import dev.kith.Query;
import dev.kith.learn.Dataset;
import dev.kith.learn.Labels;
import dev.kith.learn.Scaling;
import dev.kith.learn.Weighting;
import dev.kith.learn.internal.prepare.Pipeline;
import dev.kith.learn.internal.prepare.PipelineFitter;
import dev.kith.learn.internal.vote.NeighborWeights;
import java.lang.foreign.MemorySegment;
import java.util.Arrays;
import java.util.OptionalDouble;
import java.util.function.LongFunction;
import org.jspecify.annotations.Nullable;

/**
 * The training rows, preprocessed and indexed.
 *
 * @param rows for each id of the index, the row of the dataset
 * @param weights for each id of the index, the row's own weight; null if all are 1
 */
public record TrainingIndex(Pipeline pipeline, Index index, int[] rows, double @Nullable [] weights) {
    public static TrainingIndex fit(
            Dataset data,
            int[] rows,
            Scaling scaling,
            LearnerSettings settings,
            long queries,
            LongFunction<MemorySegment> allocator,
            Progress progress) {
        PipelineFitter.Fit fit = settings.preparer().fit(data, rows, scaling, allocator);
        Index index = settings.index(queries).progress(progress).build(fit.points());
        return new TrainingIndex(fit.pipeline(), index, rows, weights(data, rows, settings.balanced));
    }

    public static Query query(int k, OptionalDouble radius) {
        return radius.isPresent() ? Query.within(radius.getAsDouble()).limit(k) : Query.nearest(k);
    }

    /** The dataset's row of a neighbour. */
    public int row(Neighbors near, int rank) {
        return rows[(int) near.id(rank)];
    }

    /** The weight of each neighbour. */
    public double[] weigh(Neighbors near, Weighting weighting) {
        double[] own = weights;
        return NeighborWeights.weigh(near, weighting, rank -> own == null ? 1 : own[(int) near.id(rank)]);
    }

    /** Balancing gives every class the same total weight. */
    private static double @Nullable [] weights(Dataset data, int[] rows, boolean balanced) {
        if (!balanced && !data.isWeighted()) {
            return null;
        }
        double[] weights = Arrays.stream(rows).mapToDouble(data::weight).toArray();
        if (balanced && data.targets() instanceof Labels<?> labels) {
            double[] totals = new double[labels.classes().size()];
            for (int i = 0; i < rows.length; i++) {
                totals[labels.code(rows[i])] += weights[i];
            }
            Arrays.setAll(weights, i -> weights[i] / totals[labels.code(rows[i])]);
        }
        return weights;
    }
}
