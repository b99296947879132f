package dev.kith.learn.outlier;

import dev.kith.Vectors;
import java.util.Arrays;

/** Finds the features in which a point lies farthest from the centre of its neighbours. Not thread-safe. */
final class ColumnGaps {
    static final int MAX_REASONS = 3;

    /** A feature is named if its squared gap is at least this share of the largest. */
    private static final double MIN_SHARE = 0.25;

    private final int[] sources;
    private final double[] units;
    private final double[] other;
    private final double[] sums;
    private final double[] squares;

    ColumnGaps(PointIndex stored) {
        this.sources = stored.points.pipeline().encoding().sources();
        this.units = stored.units;
        this.other = new double[sources.length];
        this.sums = new double[sources.length];
        this.squares = new double[sources[sources.length - 1] + 1];
    }

    /** Writes a row's {@link #MAX_REASONS} features, the largest gap first, with -1 where there are fewer. */
    void explain(double[] point, Vectors neighbors, int[] reasons, int row) {
        measure(point, neighbors);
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

    private void measure(double[] point, Vectors neighbors) {
        Arrays.fill(sums, 0);
        for (int rank = 0; rank < neighbors.size(); rank++) {
            neighbors.row(rank, other);
            for (int column = 0; column < sums.length; column++) {
                double gap = point[column] - other[column];
                sums[column] += Double.isNaN(gap) ? 0 : units[column] > 0 ? gap : Math.signum(Math.abs(gap));
            }
        }
        Arrays.fill(squares, 0);
        for (int column = 0; column < sums.length; column++) {
            double gap = units[column] > 0 ? sums[column] / units[column] : sums[column];
            squares[sources[column]] += gap * gap;
        }
    }
}
