package dev.kith.learn.outlier;

import dev.kith.Neighbors;
import dev.kith.Vectors;
import dev.kith.learn.Inputs;
import dev.kith.learn.internal.numeric.Quantiles;
import dev.kith.learn.internal.numeric.RowBatches;
import dev.kith.learn.internal.train.DatasetChecks;
import dev.kith.learn.internal.vote.PointRows;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntToDoubleFunction;
import java.util.function.IntUnaryOperator;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Computes outlier scores on a {@link NeighborGraph}.
 *
 * <p>The local outlier factor is taken among distinct points, since copies at distance 0 would have an infinite density
 * and make every row beside them an outlier. A point with more than k rows is as dense as can be, and scores at most 1.
 */
final class OutlierScorer {
    /** Points that the metric cannot tell apart, as under cosine, are taken to be this share of a usual distance apart. */
    private static final double MIN_REACH = 1e-6;

    private final NeighborGraph graph;
    private final OutlierScore score;
    private final int k;

    /** For each point: its k nearest others, the distance to the last of them, and its mean reachability distance. */
    private final int[] neighbors;

    /** The distance to each of those neighbours over that to the last, which a float holds at any size. */
    private final float[] relativeDistances;

    private final double[] kDistances;
    private final double[] reaches;
    private double minReach;

    OutlierScorer(NeighborGraph graph, OutlierScore score) {
        this.graph = graph;
        this.score = score;
        this.k = graph.k;
        int points = score == OutlierScore.LOF ? graph.points.size() : 0;
        if ((long) points * k > Integer.MAX_VALUE - 8) {
            throw new IllegalArgumentException(
                    "rows times k must stay below 2 billion, and " + points + " times " + k + " does not");
        }
        this.neighbors = new int[points * k];
        this.relativeDistances = new float[neighbors.length];
        this.kDistances = new double[points];
        this.reaches = new double[points];
    }

    Outliers scoreOwnRows() {
        PointRows members = graph.members;
        double[] ofPoints = new double[members.points()];
        ColumnGaps gaps = new ColumnGaps(graph, members.rows().length);
        searchOwnPoints(() -> {
            ColumnGaps.Explainer explainer = gaps.explainer(graph.points);
            return (point, near) -> {
                ofPoints[point] = kthDistance(near, graph.rowsWanted - (members.count(point) - 1));
                explainer.explain(point, near, members.rows()[members.starts()[point]]);
            };
        });
        double[] scores = new double[members.rows().length];
        RowBatches.forEach(ofPoints.length, k, graph.workers, () -> (from, to) -> {
            for (int point = from; point < to; point++) {
                int start = point * k;
                double value = score == OutlierScore.LOF
                        ? factor(reaches[point], rank -> neighbors[start + rank], members.count(point))
                        : ofPoints[point];
                for (int place = members.starts()[point]; place < members.starts()[point + 1]; place++) {
                    scores[members.rows()[place]] = value;
                    gaps.copy(members.rows()[members.starts()[point]], members.rows()[place]);
                }
            }
        });
        return outliers(scores, gaps);
    }

    Outliers scoreNewRows(Inputs fresh) {
        int[] rows = IntStream.range(0, fresh.size()).toArray();
        DatasetChecks.coordinates(fresh, rows, graph.index.metric());
        Vectors queries = graph.pipeline.apply(fresh);
        if (score == OutlierScore.LOF) {
            searchOwnPoints(() -> (_, _) -> {});
        }
        double[] scores = new double[rows.length];
        ColumnGaps gaps = new ColumnGaps(graph, rows.length);
        graph.search(queries, Math.min(graph.rowsWanted, graph.points.size()), () -> {
            ColumnGaps.Explainer explainer = gaps.explainer(queries);
            return (row, near) -> {
                IntUnaryOperator neighbor = rank -> (int) near.id(rank);
                int copies = near.distance(0) == 0 ? graph.members.count((int) near.id(0)) : 0;
                scores[row] = score == OutlierScore.LOF
                        ? factor(meanReach(neighbor, near::distance), neighbor, copies)
                        : kthDistance(near, graph.rowsWanted);
                explainer.explain(row, near, row);
            };
        });
        return outliers(scores, gaps);
    }

    /** Visits each point's k nearest others and, for the local outlier factor, fills the arrays. */
    private void searchOwnPoints(Supplier<NeighborGraph.Visitor> visitors) {
        graph.search(graph.points, k + 1, () -> {
            NeighborGraph.Visitor visitor = visitors.get();
            return (point, found) -> {
                Neighbors near = found.without(point, k);
                if (score == OutlierScore.LOF) {
                    kDistances[point] = near.distance(k - 1);
                    for (int rank = 0; rank < k; rank++) {
                        neighbors[point * k + rank] = (int) near.id(rank);
                        relativeDistances[point * k + rank] =
                                kDistances[point] > 0 ? (float) (near.distance(rank) / kDistances[point]) : 0;
                    }
                }
                visitor.visit(point, near);
            };
        });
        if (score == OutlierScore.LOF) {
            double[] apart =
                    Arrays.stream(kDistances).filter(distance -> distance > 0).toArray();
            minReach = apart.length == 0 ? 1 : MIN_REACH * Quantiles.roughMedian(apart);
            RowBatches.forEach(
                    reaches.length,
                    k,
                    graph.workers,
                    () -> (from, to) -> IntStream.range(from, to)
                            .forEach(point -> reaches[point] = meanReach(
                                    rank -> neighbors[point * k + rank],
                                    rank -> kDistances[point] * relativeDistances[point * k + rank])));
        }
    }

    /** A neighbour is reached at its distance, or at its own k-th distance if that is more. */
    private double meanReach(IntUnaryOperator neighbor, IntToDoubleFunction distance) {
        double mean = 0;
        for (int rank = 0; rank < k; rank++) {
            mean += Math.max(distance.applyAsDouble(rank), kDistances[neighbor.applyAsInt(rank)]) / k;
        }
        return Math.max(minReach, mean);
    }

    private double factor(double reach, IntUnaryOperator neighbor, int copies) {
        double mean = 0;
        for (int rank = 0; rank < k; rank++) {
            mean += reach / reaches[neighbor.applyAsInt(rank)] / k;
        }
        return Math.min(mean, copies > graph.rowsWanted ? 1 : Double.MAX_VALUE);
    }

    /** The distance at which the neighbours hold so many rows. */
    private double kthDistance(Neighbors near, int rows) {
        double distance = 0;
        for (int rank = 0, found = 0; found < rows; rank++) {
            distance = near.distance(rank);
            found += graph.members.count((int) near.id(rank));
        }
        return distance;
    }

    private Outliers outliers(double[] scores, ColumnGaps gaps) {
        List<String> names = Stream.concat(graph.pipeline.numberNames().stream(), graph.pipeline.textNames().stream())
                .toList();
        return new Outliers(scores, gaps.reasons(), names, graph.rowsWanted, graph.pipeline.scaling());
    }
}
