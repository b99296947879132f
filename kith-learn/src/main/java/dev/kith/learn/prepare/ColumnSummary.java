package dev.kith.learn.prepare;

import dev.kith.internal.exec.Workers;
import dev.kith.learn.Inputs;
import dev.kith.learn.numeric.Draws;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** Statistics of each column of numbers over some rows, leaving out the missing values. */
final class ColumnSummary {
    /** Quartiles are taken from a sample of this many rows. */
    private static final int QUARTILE_ROWS = 1 << 16;

    /** Columns are gathered for sorting this many at a time, so that each cache line is read once. */
    private static final int STRIP = 16;

    /** A column whose values differ by no more than this many rounding steps is constant. */
    private static final int ROUNDING_STEPS = 4;

    private final Cells cells;
    private final boolean complete;
    private final int[] rows;
    private final Workers workers;
    private final int width;
    private final Totals totals;

    ColumnSummary(Inputs inputs, int[] rows, Workers workers) {
        this.cells = Cells.of(inputs);
        this.complete = inputs.isComplete(workers.threads());
        this.rows = rows;
        this.workers = workers;
        this.width = cells.width();
        this.totals = new Totals(width);
        Batches.map(rows.length, width, workers, this::total).forEach(totals::add);
    }

    /** The means, with 0 for a column without values. */
    double[] means() {
        return IntStream.range(0, width)
                .mapToDouble(c -> count(c) == 0 ? 0 : Math.clamp(totals.sums[c] / count(c), low(c), totals.highs[c]))
                .toArray();
    }

    double low(int column) {
        return count(column) == 0 ? 0 : totals.lows[column];
    }

    /** The greatest value minus the least, or infinity for a constant column, which division then turns into 0. */
    double range(int column) {
        double range = totals.highs[column] - totals.lows[column];
        return range > ROUNDING_STEPS * Math.ulp(totals.highs[column]) ? range : Double.POSITIVE_INFINITY;
    }

    /** The population standard deviations, with infinity for a constant column. */
    double[] deviations() {
        double[] means = means();
        // In units of the range, the squares of tiny and of huge columns neither vanish nor overflow.
        double[] ranges = IntStream.range(0, width).mapToDouble(this::range).toArray();
        List<double[]> parts = Batches.map(rows.length, width, workers, (from, to) -> {
            double[] squares = new double[width];
            double[] point = new double[width];
            for (int i = from; i < to; i++) {
                cells.read(rows[i], point);
                if (!complete) {
                    Scaler.impute(point, means);
                }
                addSquares(point, means, ranges, squares);
            }
            return squares;
        });
        double[] deviations = new double[width];
        for (int column = 0; column < width; column++) {
            double sum = 0;
            for (double[] part : parts) {
                sum += part[column];
            }
            deviations[column] = sum > 0 ? ranges[column] * Math.sqrt(sum / count(column)) : Double.POSITIVE_INFINITY;
        }
        return deviations;
    }

    /** For each column, its three quartiles by linear interpolation. */
    double[][] quartiles() {
        int[] sample = Draws.sample(rows, QUARTILE_ROWS, 0);
        double[][] quartiles = new double[width][];
        workers.silent().run("preparing", width, workers.evenChunk(width, STRIP), () -> {
            double[][] strip = new double[Math.min(STRIP, width)][sample.length];
            return (from, to) -> {
                cells.gather(sample, from, to, strip);
                for (int column = from; column < to; column++) {
                    quartiles[column] = quartiles(strip[column - from]);
                }
            };
        });
        return quartiles;
    }

    private static double[] quartiles(double[] values) {
        Arrays.sort(values);
        int last = values.length - 1;
        while (last >= 0 && Double.isNaN(values[last])) {
            last--;
        }
        double[] quartiles = new double[3];
        for (int quarter = 1; quarter <= 3 && last >= 0; quarter++) {
            double position = last * quarter / 4.0;
            int below = (int) position;
            double step = values[Math.min(below + 1, last)] - values[below];
            quartiles[quarter - 1] = values[below] + (position - below) * step;
        }
        return quartiles;
    }

    private static void addSquares(double[] point, double[] means, double[] ranges, double[] squares) {
        for (int column = 0; column < squares.length; column++) {
            double gap = (point[column] - means[column]) / ranges[column];
            squares[column] += gap * gap;
        }
    }

    private int count(int column) {
        return rows.length - totals.missing[column];
    }

    private Totals total(int from, int to) {
        Totals part = new Totals(width);
        double[] point = new double[width];
        for (int i = from; i < to; i++) {
            if (complete) {
                part.addComplete(cells.read(rows[i], point));
            } else {
                part.addPresent(cells.read(rows[i], point));
            }
        }
        return part;
    }

    private static final class Totals {
        private final double[] sums;
        private final double[] lows;
        private final double[] highs;
        private final int[] missing;

        Totals(int width) {
            sums = new double[width];
            lows = new double[width];
            highs = new double[width];
            missing = new int[width];
            Arrays.fill(lows, Double.POSITIVE_INFINITY);
            Arrays.fill(highs, Double.NEGATIVE_INFINITY);
        }

        /** Free of branches, so that the compiler vectorises it. */
        void addComplete(double[] point) {
            for (int column = 0; column < point.length; column++) {
                include(column, point[column], point[column], point[column]);
            }
        }

        void addPresent(double[] point) {
            for (int column = 0; column < point.length; column++) {
                if (Double.isNaN(point[column])) {
                    missing[column]++;
                } else {
                    include(column, point[column], point[column], point[column]);
                }
            }
        }

        void add(Totals other) {
            for (int column = 0; column < sums.length; column++) {
                include(column, other.sums[column], other.lows[column], other.highs[column]);
                missing[column] += other.missing[column];
            }
        }

        private void include(int column, double sum, double low, double high) {
            sums[column] += sum;
            lows[column] = Math.min(lows[column], low);
            highs[column] = Math.max(highs[column], high);
        }
    }
}
