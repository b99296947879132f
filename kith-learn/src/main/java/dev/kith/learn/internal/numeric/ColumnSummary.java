package dev.kith.learn.internal.numeric;

import dev.kith.Vectors;
import dev.kith.internal.exec.Workers;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Statistics of each column over some rows, leaving out the missing values. */
public final class ColumnSummary {
    /** Quartiles are taken from a sample of this many rows. */
    private static final int QUARTILE_ROWS = 1 << 16;

    /** Columns are gathered for sorting this many at a time, so that each cache line is read once. */
    private static final int STRIP = 16;

    /** A column whose values differ by no more than this many rounding steps is constant. */
    private static final int ROUNDING_STEPS = 4;

    private final Vectors table;
    private final int[] rows;
    private final boolean complete;
    private final Workers workers;
    private final ColumnTotals totals;
    private final double[] means;
    private double @Nullable [] deviations;

    /** Summarizes the listed rows of a table, which is {@code complete} if it holds no NaN. */
    public ColumnSummary(Vectors table, int[] rows, boolean complete, Workers workers) {
        this.table = table;
        this.rows = rows;
        this.complete = complete;
        this.workers = workers;
        this.totals = new ColumnTotals(table.dimensions());
        RowBatches.map(rows.length, table.dimensions(), workers, this::total).forEach(totals::add);
        this.means = new double[table.dimensions()];
        Arrays.setAll(means, c -> count(c) == 0 ? 0 : Math.clamp(totals.sums[c] / count(c), low(c), totals.highs[c]));
    }

    /** Summarizes a table without missing values, on the caller's thread. */
    public static ColumnSummary of(Vectors table) {
        return new ColumnSummary(table, IntStream.range(0, table.size()).toArray(), true, Workers.ONE);
    }

    /** The means, with 0 for a column without values. The caller must not change them. */
    public double[] means() {
        return means;
    }

    public double low(int column) {
        return count(column) == 0 ? 0 : totals.lows[column];
    }

    public double high(int column) {
        return count(column) == 0 ? 0 : totals.highs[column];
    }

    /** The greatest value minus the least, which is exactly 0 for a constant column. */
    public double range(int column) {
        double range = totals.highs[column] - totals.lows[column];
        return range > ROUNDING_STEPS * Math.ulp(totals.highs[column]) ? range : 0;
    }

    /** The population standard deviations, which are exactly 0 for a constant column. */
    public double[] deviations() {
        if (deviations == null) {
            deviations = measureDeviations();
        }
        return deviations;
    }

    /** For each column, its three quartiles by linear interpolation. */
    public double[][] quartiles() {
        int[] sample = RandomDraws.sample(rows, QUARTILE_ROWS, 0);
        double[][] quartiles = new double[means.length][];
        workers.silent().run("preparing", means.length, workers.evenChunk(means.length, STRIP), () -> {
            double[][] strip = new double[Math.min(STRIP, means.length)][sample.length];
            return (from, to) -> {
                gather(sample, from, to, strip);
                for (int column = from; column < to; column++) {
                    double[] sorted = Quantiles.sortedPresent(strip[column - from]);
                    quartiles[column] = new double[3];
                    for (int quarter = 1; quarter <= 3 && sorted.length > 0; quarter++) {
                        quartiles[column][quarter - 1] = Quantiles.ofSorted(sorted, quarter / 4.0);
                    }
                }
            };
        });
        return quartiles;
    }

    /** The factors that make each column's deviation 1. That of a constant column is 0. */
    public double[] standardizing() {
        return Arrays.stream(deviations())
                .map(spread -> spread > 0 ? 1 / spread : 0)
                .toArray();
    }

    /** One factor for all columns, which makes the largest deviation 1 and keeps the shape of the data. */
    public double[] shrinking() {
        double largest = Arrays.stream(deviations()).max().orElseThrow();
        double[] factors = new double[means.length];
        Arrays.fill(factors, largest > 0 ? 1 / largest : 0);
        return factors;
    }

    /** Some points less the means, with each column times its factor. */
    public FloatMatrix centre(Vectors points, double[] factors) {
        FloatMatrix centred = new FloatMatrix(points.size(), means.length);
        double[] point = new double[means.length];
        for (int row = 0; row < points.size(); row++) {
            points.row(row, point);
            for (int column = 0; column < point.length; column++) {
                centred.set(row, column, (point[column] - means[column]) * factors[column]);
            }
        }
        return centred;
    }

    /** Replaces each NaN of a point by its column's fill. */
    public static void impute(double[] point, double[] fills) {
        for (int column = 0; column < fills.length; column++) {
            point[column] = Double.isNaN(point[column]) ? fills[column] : point[column];
        }
    }

    private double[] measureDeviations() {
        // In units of the range, the squares of tiny and of huge columns neither vanish nor overflow.
        double[] units = new double[means.length];
        Arrays.setAll(units, column -> range(column) > 0 ? range(column) : 1);
        double[] sums = new double[means.length];
        for (double[] part :
                RowBatches.map(rows.length, means.length, workers, (from, to) -> squares(from, to, units))) {
            Arrays.setAll(sums, column -> sums[column] + part[column]);
        }
        Arrays.setAll(sums, column -> range(column) > 0 ? units[column] * Math.sqrt(sums[column] / count(column)) : 0);
        return sums;
    }

    private double[] squares(int from, int to, double[] units) {
        double[] squares = new double[means.length];
        double[] point = new double[means.length];
        for (int i = from; i < to; i++) {
            table.row(rows[i], point);
            if (!complete) {
                impute(point, means);
            }
            addSquares(point, means, units, squares);
        }
        return squares;
    }

    private static void addSquares(double[] point, double[] means, double[] units, double[] squares) {
        for (int column = 0; column < squares.length; column++) {
            double gap = (point[column] - means[column]) / units[column];
            squares[column] += gap * gap;
        }
    }

    private void gather(int[] sample, int from, int to, double[][] columns) {
        for (int i = 0; i < sample.length; i++) {
            for (int column = from; column < to; column++) {
                columns[column - from][i] = table.get(sample[i], column);
            }
        }
    }

    private int count(int column) {
        return rows.length - totals.missing[column];
    }

    private ColumnTotals total(int from, int to) {
        ColumnTotals part = new ColumnTotals(table.dimensions());
        double[] point = new double[table.dimensions()];
        for (int i = from; i < to; i++) {
            if (complete) {
                part.addComplete(table.row(rows[i], point));
            } else {
                part.addPresent(table.row(rows[i], point));
            }
        }
        return part;
    }
}
