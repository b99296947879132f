package dev.kith.learn.outlier;

import dev.kith.Metric;
import dev.kith.Neighbors;
import dev.kith.Vectors;
import dev.kith.learn.internal.numeric.ColumnSummary;
import java.util.Arrays;
import java.util.stream.IntStream;

/** For each scored row, the features in which it lies farthest from the centre of its neighbours. */
final class ColumnGaps {
    static final int MAX_REASONS = 3;

    /** A feature is named if its squared gap is at least this share of the largest. */
    private static final double MIN_SHARE = 0.25;

    private final Vectors points;
    private final int[] sources;

    /** For each column: what its gaps are divided by, or 0 if it holds codes, which are equal or not. */
    private final double[] units;

    private final int[] reasons;

    ColumnGaps(NeighborGraph graph, int rows) {
        this.points = graph.points;
        this.sources = graph.pipeline.encoding().sources();
        this.units = new double[sources.length];
        this.reasons = new int[Math.multiplyExact(rows, MAX_REASONS)];
        Metric metric = graph.index.metric();
        if (metric.isGower() || metric.isMahalanobis()) {
            ColumnSummary summary =
                    new ColumnSummary(points, IntStream.range(0, points.size()).toArray(), false, graph.workers);
            Arrays.setAll(
                    units,
                    column -> !metric.isGower()
                            ? summary.deviations()[column]
                            : metric.isCategorical(column) ? 0 : summary.range(column));
        } else if (!metric.equals(Metric.HAMMING)) {
            Arrays.fill(units, 1);
        }
    }

    /** {@link #MAX_REASONS} features for each row, with -1 where there are fewer. */
    int[] reasons() {
        return reasons;
    }

    void copy(int from, int to) {
        System.arraycopy(reasons, from * MAX_REASONS, reasons, to * MAX_REASONS, MAX_REASONS);
    }

    Explainer explainer(Vectors queries) {
        return new Explainer(queries);
    }

    /** Not thread-safe. */
    final class Explainer {
        private final Vectors queries;
        private final double[] own = new double[sources.length];
        private final double[] other = new double[sources.length];
        private final double[] sums = new double[sources.length];
        private final double[] squares = new double[sources[sources.length - 1] + 1];

        private Explainer(Vectors queries) {
            this.queries = queries;
        }

        /** Records the reasons of a query as those of a row. */
        void explain(int query, Neighbors near, int row) {
            queries.row(query, own);
            Arrays.fill(sums, 0);
            for (int rank = 0; rank < near.size(); rank++) {
                points.row((int) near.id(rank), other);
                for (int column = 0; column < sums.length; column++) {
                    double gap = own[column] - other[column];
                    sums[column] += Double.isNaN(gap) ? 0 : units[column] > 0 ? gap : Math.signum(Math.abs(gap));
                }
            }
            Arrays.fill(squares, 0);
            for (int column = 0; column < sums.length; column++) {
                double gap = units[column] > 0 ? sums[column] / units[column] : sums[column];
                squares[sources[column]] += gap * gap;
            }
            double least = Double.MIN_VALUE;
            for (int i = 0; i < MAX_REASONS; i++) {
                int largest = 0;
                for (int feature = 1; feature < squares.length; feature++) {
                    largest = squares[feature] > squares[largest] ? feature : largest;
                }
                reasons[row * MAX_REASONS + i] = squares[largest] >= least ? largest : -1;
                least = Math.max(least, MIN_SHARE * squares[largest]);
                squares[largest] = 0;
            }
        }
    }
}
