package dev.kith.learn.internal.donor;

import dev.kith.Vectors;
import dev.kith.internal.exec.Workers;
import dev.kith.learn.internal.numeric.ColumnSummary;
import dev.kith.learn.internal.numeric.KeySort;
import dev.kith.learn.internal.numeric.RandomDraws;
import java.util.stream.IntStream;

/**
 * Distinct encoded rows to fill missing values from. A feature is one column, or several for a category, and is NaN in
 * all of them where it is missing.
 *
 * <p>The squared distance is the sum over the features that both rows have, scaled up to all features, as in
 * scikit-learn's {@code nan_euclidean}.
 */
public final class Donors {
    private final Vectors points;
    private final int[] counts;

    /** The first column of each feature, and then the number of columns. */
    private final int[] starts;

    /** For each feature, the number of rows that have it. */
    private final long[] present;

    private final double[] means;
    private final double scale;
    private final DonorTiles tiles;

    /**
     * Takes points that should be in a random order, so that the first ones bound a search well.
     *
     * @param counts the rows that each point stands for
     * @param sources for each column, its feature, in ascending order
     */
    public Donors(Vectors points, int[] counts, int[] sources) {
        this.points = points;
        this.counts = counts;
        this.starts = IntStream.rangeClosed(0, sources.length)
                .filter(column -> column == 0 || column == sources.length || sources[column] != sources[column - 1])
                .toArray();
        this.present = new long[starts.length - 1];
        this.means = new double[sources.length];
        double[] point = new double[sources.length];
        for (int donor = 0; donor < counts.length; donor++) {
            points.row(donor, point);
            for (int column = 0; column < point.length; column++) {
                if (!Double.isNaN(point[column])) {
                    present[sources[column]] += column == starts[sources[column]] ? counts[donor] : 0;
                    means[column] += (point[column] - means[column]) * counts[donor] / present[sources[column]];
                }
            }
        }
        ColumnSummary summary =
                new ColumnSummary(points, IntStream.range(0, counts.length).toArray(), false, Workers.ONE);
        double widest = IntStream.range(0, sources.length)
                .mapToDouble(summary::range)
                .max()
                .orElseThrow();
        this.scale = widest > 0 ? 1 / widest : 1;
        this.tiles = new DonorTiles(this, IntStream.range(0, counts.length).toArray());
    }

    /** The distinct ones among some rows, in an order that depends on their hashes alone. */
    public static int[] distinctRows(long[] hashes, int[] firstCopy) {
        return KeySort.sorted(
                IntStream.range(0, hashes.length)
                        .filter(row -> firstCopy[row] == row)
                        .toArray(),
                row -> hashes[row]);
    }

    /** The number of rows that each of some distinct rows stands for. */
    public static int[] counts(int[] distinct, int[] firstCopy) {
        int[] copies = new int[firstCopy.length];
        IntStream.of(firstCopy).forEach(first -> copies[first]++);
        return RandomDraws.pick(copies, distinct);
    }

    public Vectors points() {
        return points;
    }

    public int[] counts() {
        return counts;
    }

    public int features() {
        return present.length;
    }

    /** The first column of a feature, which for the feature after the last is the number of columns. */
    public int start(int feature) {
        return starts[feature];
    }

    /** The number of rows that have a feature. */
    public long rowsWith(int feature) {
        return present[feature];
    }

    public boolean has(int donor, int feature) {
        return !Double.isNaN(points.get(donor, starts[feature]));
    }

    /** A column's mean over the rows that have it, or 0. */
    public double mean(int column) {
        return means[column];
    }

    /** The features that a point lacks. */
    public int[] missing(double[] point) {
        return IntStream.range(0, features())
                .filter(feature -> Double.isNaN(point[starts[feature]]))
                .toArray();
    }

    /** The query that fills all that a point lacks. */
    public DonorSearch.Request request(double[] point) {
        return new DonorSearch.Request(point, missing(point), -1);
    }

    /** A factor that brings every gap between donors to at most 1, so that squares neither overflow nor vanish. */
    double scale() {
        return scale;
    }

    /** The mean over the shared features of their squared gaps times {@link #scale}², or NaN if none is shared. */
    double meanSquare(double[] one, double[] other) {
        double sum = 0;
        int shared = 0;
        for (int feature = 0; feature < present.length; feature++) {
            if (!Double.isNaN(one[starts[feature]] - other[starts[feature]])) {
                shared++;
                for (int column = starts[feature]; column < starts[feature + 1]; column++) {
                    double gap = (one[column] - other[column]) * scale;
                    sum += gap * gap;
                }
            }
        }
        return sum / shared;
    }

    double distance(double meanSquare) {
        return Math.sqrt(meanSquare * present.length) / scale;
    }

    /** The tiles of all donors. */
    DonorTiles tiles() {
        return tiles;
    }
}
