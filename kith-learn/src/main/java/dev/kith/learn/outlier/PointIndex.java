package dev.kith.learn.outlier;

import dev.kith.Index;
import dev.kith.Metric;
import dev.kith.Progress;
import dev.kith.Vectors;
import dev.kith.internal.exec.Workers;
import dev.kith.internal.store.Memory;
import dev.kith.learn.Dataset;
import dev.kith.learn.Inputs;
import dev.kith.learn.Values;
import dev.kith.learn.internal.numeric.ColumnSummary;
import dev.kith.learn.internal.prepare.PipelineFitter;
import dev.kith.learn.internal.train.DatasetChecks;
import dev.kith.learn.internal.train.LearnerSettings;
import dev.kith.learn.internal.train.SearchSpace;
import dev.kith.learn.internal.vote.DistinctPoints;
import dev.kith.learn.internal.vote.PointRows;
import java.util.Arrays;
import java.util.stream.IntStream;

/**
 * The distinct rows of a table in an index.
 *
 * @param units for each column, what a gap in it is divided by, or 0 if it holds codes, which are equal or not
 */
record PointIndex(
        EncodedRows points,
        PointRows members,
        Index index,
        Metric metric,
        double[] units,
        Workers workers,
        Progress progress) {
    /** Indexes the rows, for a search by each of them and by so many new ones. */
    static PointIndex of(Inputs inputs, LearnerSettings settings, int newRows) {
        int[] rows = IntStream.range(0, inputs.size()).toArray();
        if (rows.length < 2) {
            throw new IllegalArgumentException("outlier scores need at least 2 rows, not " + rows.length);
        }
        DatasetChecks.coordinates(inputs, rows, settings.metric);
        PipelineFitter.Fit fit = settings.pipelineFitter()
                .fit(
                        Dataset.of(inputs, Values.of(new double[rows.length])),
                        rows,
                        SearchSpace.scalings(settings, inputs).getFirst(),
                        Memory::allocate);
        DistinctPoints distinct = DistinctPoints.of(fit.points(), rows, null, settings.workers());
        PointRows members = distinct.members();
        if (members.points() < 2) {
            throw new IllegalArgumentException(
                    "outlier scores need rows that differ, but all " + rows.length + " are equal");
        }
        Metric metric = settings.metricFor(inputs).fit(fit.points());
        return new PointIndex(
                new EncodedRows(fit.pipeline(), inputs, members.points(), members::firstRow),
                members,
                settings.index(metric, (long) members.points() + newRows).build(distinct.points()),
                metric,
                units(distinct.points(), metric, settings.workers()),
                settings.workers(),
                settings.progress);
    }

    int dimensions() {
        return units.length;
    }

    private static double[] units(Vectors points, Metric metric, Workers workers) {
        double[] units = new double[points.dimensions()];
        if (metric.isGower() || metric.isMahalanobis()) {
            ColumnSummary summary =
                    new ColumnSummary(points, IntStream.range(0, points.size()).toArray(), false, workers);
            Arrays.setAll(
                    units,
                    column -> !metric.isGower()
                            ? summary.deviations()[column]
                            : metric.isCategorical(column) ? 0 : summary.range(column));
        } else if (!metric.equals(Metric.HAMMING)) {
            Arrays.fill(units, 1);
        }
        return units;
    }
}
