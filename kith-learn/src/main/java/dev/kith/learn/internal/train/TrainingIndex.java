package dev.kith.learn.internal.train;

import dev.kith.Index;
import dev.kith.Vectors;
import dev.kith.internal.exec.Workers;
import dev.kith.internal.store.Memory;
import dev.kith.learn.Dataset;
import dev.kith.learn.Inputs;
import dev.kith.learn.Labels;
import dev.kith.learn.Scaling;
import dev.kith.learn.internal.numeric.RandomDraws;
import dev.kith.learn.internal.prepare.Pipeline;
import dev.kith.learn.internal.prepare.PipelineFitter;
import dev.kith.learn.internal.vote.DistinctPoints;
import dev.kith.learn.internal.vote.Estimator;
import dev.kith.learn.internal.vote.PointRows;
import dev.kith.learn.internal.vote.PointTargets;
import dev.kith.learn.internal.vote.Threshold;
import dev.kith.learn.internal.vote.TieSearch;
import java.lang.foreign.MemorySegment;
import java.util.Arrays;
import java.util.OptionalDouble;
import java.util.function.LongFunction;
import org.jspecify.annotations.Nullable;

/**
 * The training rows, preprocessed and indexed, with one point for each set of equal rows.
 *
 * @param pointTrends the trend's outputs at each point, one point after another; empty if nothing is adjusted
 * @param sharesTies false only for a model from before ties were shared, which takes the first k rows by id
 */
public record TrainingIndex(
        Pipeline pipeline,
        Index index,
        PointRows members,
        PointTargets targets,
        double[] pointTrends,
        boolean sharesTies) {
    /** An approximate search is calibrated on at most this many of the queries. */
    private static final int MAX_SAMPLE_QUERIES = 2_000;

    /** The rows that will be predicted, as far as they are known: about {@code count} in all, and perhaps some of them. */
    public record ExpectedQueries(long count, @Nullable Inputs inputs, int[] rows) {}

    public static TrainingIndex fit(
            Dataset data,
            int[] rows,
            Scaling scaling,
            LearnerSettings settings,
            ExpectedQueries queries,
            LongFunction<MemorySegment> allocator) {
        PipelineFitter.Fit fit = settings.pipelineFitter().fit(data, rows, scaling, allocator);
        DistinctPoints distinct =
                DistinctPoints.of(fit.points(), rows, weights(data, rows, settings.balanced), settings.workers());
        PointRows members = distinct.members();
        Vectors points = distinct.points();
        Index.Builder builder = settings.index(settings.metricFor(data.inputs()).fit(fit.points()), queries.count);
        if (settings.recall.isPresent() && queries.inputs != null && queries.rows.length > 0) {
            int[] some = RandomDraws.sample(queries.rows, MAX_SAMPLE_QUERIES, settings.seed);
            builder.sampleQueries(fit.pipeline().apply(queries.inputs, some, Memory::allocate));
        }
        double[] trends = fit.pipeline()
                .trend()
                .map(trend -> trend.apply(points, settings.workers()))
                .orElse(new double[0]);
        return new TrainingIndex(
                fit.pipeline(), builder.build(points), members, PointTargets.of(data.targets(), members), trends, true);
    }

    /** The rows' own weights, or null if all are 1. Balancing gives every class the same total weight. */
    public static double @Nullable [] weights(Dataset data, int[] rows, boolean balanced) {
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

    /** A search for all the points that get any of k places. */
    public TieSearch search(int k, OptionalDouble radius) {
        return new TieSearch(index, members, k, radius, sharesTies, Workers.ONE.withThreads(pipeline.threads()));
    }

    public Estimator estimator(@Nullable Threshold threshold) {
        return Estimator.of(members, targets, pointTrends, threshold);
    }

    /** The trend's outputs at a query. */
    public double[] trendAt(double[] point) {
        return pointTrends.length == 0
                ? pointTrends
                : pipeline.trend().orElseThrow().apply(point);
    }

    /** The same at a row of some queries. */
    public double[] trendAt(Vectors points, int row) {
        return pointTrends.length == 0 ? pointTrends : trendAt(points.row(row));
    }
}
