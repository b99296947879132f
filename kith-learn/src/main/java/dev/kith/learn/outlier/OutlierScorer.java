package dev.kith.learn.outlier;

import static dev.kith.learn.outlier.ColumnGaps.MAX_REASONS;

import dev.kith.learn.Inputs;
import dev.kith.learn.internal.numeric.RowBatches;
import dev.kith.learn.internal.train.DatasetChecks;
import dev.kith.learn.internal.vote.PointRows;
import java.util.stream.IntStream;

/** Scores rows against the points of an index, which it closes as soon as the searches are done. */
final class OutlierScorer {
    private final PointIndex stored;
    private final PointRows members;
    private final OutlierScore score;

    /** The k that was asked for, cut to the other rows; and the same cut to the other points. */
    private final int rowsWanted;

    private final int k;

    OutlierScorer(PointIndex stored, int k, OutlierScore score) {
        this.stored = stored;
        this.members = stored.members;
        this.score = score;
        this.rowsWanted = Math.min(k, members.rows().length - 1);
        this.k = Math.min(k, members.points() - 1);
    }

    Outliers scoreOwnRows() {
        NeighborGraph graph;
        try {
            graph = NeighborGraph.ofOwnPoints(stored, k);
        } finally {
            stored.endSearches();
        }
        LocalDensities densities = new LocalDensities(graph, members.points());
        double[] ofPoints = new double[members.points()];
        int[] reasons = newReasons(members.rows().length);
        graph.visit(() -> {
            ColumnGaps gaps = new ColumnGaps(stored);
            return (point, own, neighbors) -> {
                double[] distances = stored.metric.distances(own, neighbors);
                ofPoints[point] = score == OutlierScore.LOF
                        ? densities.meanReach(graph, point, distances)
                        : kthDistance(graph, point, distances, rowsWanted - (members.count(point) - 1));
                gaps.explain(own, neighbors, reasons, members.firstRow(point));
            };
        });
        double[] scores = new double[members.rows().length];
        RowBatches.forEach(ofPoints.length, k, stored.workers, () -> (from, to) -> {
            for (int point = from; point < to; point++) {
                double value = score == OutlierScore.LOF
                        ? capped(densities.factor(graph, point, ofPoints[point], ofPoints), point)
                        : ofPoints[point];
                for (int place = members.starts()[point]; place < members.starts()[point + 1]; place++) {
                    int row = members.rows()[place];
                    scores[row] = value;
                    System.arraycopy(
                            reasons, members.firstRow(point) * MAX_REASONS, reasons, row * MAX_REASONS, MAX_REASONS);
                }
            }
        });
        return outliers(scores, reasons);
    }

    Outliers scoreNewRows(Inputs fresh) {
        NeighborGraph graph;
        NeighborGraph own;
        try {
            DatasetChecks.coordinates(fresh, IntStream.range(0, fresh.size()).toArray(), stored.metric);
            EncodedRows queries = new EncodedRows(stored.points.pipeline(), fresh, fresh.size(), row -> row);
            graph = NeighborGraph.of(stored, queries, Math.min(rowsWanted, members.points()));
            own = score == OutlierScore.LOF ? NeighborGraph.ofOwnPoints(stored, k) : null;
        } finally {
            stored.endSearches();
        }
        QueryScorer scorer =
                own == null ? (row, distances) -> kthDistance(graph, row, distances, rowsWanted) : factors(own, graph);
        double[] scores = new double[fresh.size()];
        int[] reasons = newReasons(scores.length);
        graph.visit(() -> {
            ColumnGaps gaps = new ColumnGaps(stored);
            return (row, point, neighbors) -> {
                scores[row] = scorer.score(row, stored.metric.distances(point, neighbors));
                gaps.explain(point, neighbors, reasons, row);
            };
        });
        return outliers(scores, reasons);
    }

    private interface QueryScorer {
        double score(int query, double[] distances);
    }

    /** The local outlier factors of new rows. */
    private QueryScorer factors(NeighborGraph own, NeighborGraph graph) {
        LocalDensities densities = new LocalDensities(own, members.points());
        double[] reaches = new double[members.points()];
        own.visit(() -> (point, values, neighbors) ->
                reaches[point] = densities.meanReach(own, point, stored.metric.distances(values, neighbors)));
        return (row, distances) -> {
            double factor = densities.factor(graph, row, densities.meanReach(graph, row, distances), reaches);
            return distances[0] == 0 ? capped(factor, graph.neighbor(row, 0)) : factor;
        };
    }

    /** A point with more than k rows is as dense as can be. */
    private double capped(double factor, int point) {
        return members.count(point) > rowsWanted ? Math.min(1, factor) : factor;
    }

    /** The distance at which a query's neighbours hold so many rows. */
    private double kthDistance(NeighborGraph graph, int query, double[] distances, int rows) {
        double distance = 0;
        for (int rank = 0, found = 0; found < rows; rank++) {
            distance = distances[rank];
            found += members.count(graph.neighbor(query, rank));
        }
        return distance;
    }

    private static int[] newReasons(int rows) {
        return new int[Math.multiplyExact(rows, MAX_REASONS)];
    }

    private Outliers outliers(double[] scores, int[] reasons) {
        EncodedRows points = stored.points;
        return new Outliers(
                scores,
                reasons,
                points.inputs().names(),
                rowsWanted,
                points.pipeline().scaling());
    }
}
