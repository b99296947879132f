package dev.kith.learn.outlier;

import dev.kith.Index;
import dev.kith.Method;
import dev.kith.Metric;
import dev.kith.MetricGeometry;
import dev.kith.Neighbors;
import dev.kith.Progress;
import dev.kith.Query;
import dev.kith.Vectors;
import dev.kith.internal.exec.Workers;
import dev.kith.internal.linalg.Grouping;
import dev.kith.internal.tree.ZOrder;
import dev.kith.learn.Dataset;
import dev.kith.learn.Inputs;
import dev.kith.learn.Values;
import dev.kith.learn.internal.numeric.ColumnSummary;
import dev.kith.learn.internal.numeric.RowBatches;
import dev.kith.learn.internal.numeric.ScratchMemory;
import dev.kith.learn.internal.prepare.PipelineFitter;
import dev.kith.learn.internal.train.DatasetChecks;
import dev.kith.learn.internal.train.LearnerSettings;
import dev.kith.learn.internal.train.SearchSpace;
import dev.kith.learn.internal.vote.DistinctPoints;
import dev.kith.learn.internal.vote.PointRows;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/**
 * The distinct rows of a table in an index. Points are numbered along a curve through space, so that those which are
 * searched together read the same part of the index.
 */
final class PointIndex {
    /** In more, a curve through the first few columns keeps no neighbours together. */
    private static final int MAX_ORDERED_DIMENSIONS = 32;

    final EncodedRows points;
    final PointRows members;
    final Metric metric;
    final Workers workers;
    final Progress progress;

    /** For each column, what a gap in it is divided by, or 0 if it holds codes, which are equal or not. */
    final double[] units;

    private final ScratchMemory memory = new ScratchMemory();
    private final Index index;
    private final int[] idOfPoint;
    private final int[] pointOfId;

    /** Indexes the rows, for a search by each of them and by so many new ones. */
    PointIndex(Inputs inputs, LearnerSettings settings, int newRows) {
        int[] rows = IntStream.range(0, inputs.size()).toArray();
        if (rows.length < 2) {
            throw new IllegalArgumentException("outlier scores need at least 2 rows, not " + rows.length);
        }
        DatasetChecks.coordinates(inputs, rows, settings.metric);
        this.workers = settings.workers();
        this.progress = settings.progress;
        try {
            PipelineFitter.Fit fit = settings.pipelineFitter()
                    .fit(
                            Dataset.of(inputs, Values.of(new double[rows.length])),
                            rows,
                            SearchSpace.scalings(settings, inputs).getFirst(),
                            memory);
            DistinctPoints distinct = DistinctPoints.of(fit.points(), rows, null, workers);
            int[] order = order(distinct.points());
            if (order.length < 2) {
                throw new IllegalArgumentException(
                        "outlier scores need rows that differ, but all " + rows.length + " are equal");
            }
            this.members = distinct.members().reordered(order);
            this.idOfPoint = order;
            this.pointOfId = Grouping.inverse(order);
            this.points = new EncodedRows(fit.pipeline(), inputs, order.length, members::firstRow);
            this.metric = settings.metricFor(inputs).fit(fit.points());
            this.units = units(distinct.points());
            this.index = settings.index(metric, (long) order.length + newRows).build(distinct.points());
        } catch (RuntimeException e) {
            memory.close();
            throw e;
        }
        if (index.method().equals(Method.kdTree()) && metric.geometry().kind() == MetricGeometry.Kind.FLAT) {
            memory.close(); // the tree has copied the points into its leaves
        }
    }

    int dimensions() {
        return units.length;
    }

    int id(int point) {
        return idOfPoint[point];
    }

    /** The point that a search calls by an id. */
    int point(long id) {
        return pointOfId[(int) id];
    }

    List<Neighbors> search(Vectors queries, Query query) {
        return index.searchAll(queries, query);
    }

    /** Each point's neighbours among the others, by its id. */
    List<Neighbors> searchSelf(Query query) {
        return index.searchSelf(query);
    }

    /** Frees the index. The points stay available. */
    void endSearches() {
        index.close();
        memory.close();
    }

    private int[] order(Vectors table) {
        boolean isPlain =
                !table.isSparse() && table.precision() == table.precision().widened();
        int[] order = isPlain && table.dimensions() <= MAX_ORDERED_DIMENSIONS
                ? ZOrder.of(
                        RowBatches.rows(table.segment(), table.size(), table.dimensions(), table.precision()), workers)
                : null;
        return order != null ? order : IntStream.range(0, table.size()).toArray();
    }

    private double[] units(Vectors table) {
        double[] found = new double[table.dimensions()];
        if (metric.isGower() || metric.isMahalanobis()) {
            ColumnSummary summary =
                    new ColumnSummary(table, IntStream.range(0, table.size()).toArray(), false, workers);
            Arrays.setAll(
                    found,
                    column -> !metric.isGower()
                            ? summary.deviations()[column]
                            : metric.isCategorical(column) ? 0 : summary.range(column));
        } else if (!metric.equals(Metric.HAMMING)) {
            Arrays.fill(found, 1);
        }
        return found;
    }
}
