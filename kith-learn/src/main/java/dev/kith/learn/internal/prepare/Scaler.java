package dev.kith.learn.internal.prepare;

import dev.kith.Precision;
import dev.kith.Vectors;
import dev.kith.internal.exec.Workers;
import dev.kith.learn.Inputs;
import dev.kith.learn.Scaling;
import dev.kith.learn.internal.numeric.ColumnSummary;
import java.util.Arrays;
import java.util.stream.DoubleStream;

/** Imputes and scales the columns of numbers: a missing value becomes its fill, then (x - centre) / unit. */
public record Scaler(Scaling scaling, double[] fills, double[] centres, double[] units) {
    /** An ordinary value in a column of tiny ones is scaled no further than this, which a float still holds. */
    private static final double FARTHEST = 1e30;

    static Scaler fit(Inputs inputs, int[] rows, Scaling scaling, Workers workers) {
        Vectors numbers = inputs.numbers().orElse(null);
        if (numbers == null || (numbers.isSparse() && scaling == Scaling.NONE)) {
            double[] zeros = new double[inputs.numberNames().size()];
            return new Scaler(
                    scaling, zeros, zeros, DoubleStream.of(zeros).map(_ -> 1).toArray());
        }
        ColumnSummary summary = new ColumnSummary(numbers, rows, inputs.isComplete(workers.threads()), workers);
        double[] centres = new double[numbers.dimensions()];
        double[] units = new double[centres.length];
        switch (scaling) {
            case NONE -> Arrays.fill(units, 1);
            case STANDARD, LEARNED -> {
                Arrays.setAll(centres, column -> summary.means()[column]);
                Arrays.setAll(units, column -> summary.deviations()[column]);
            }
            case MINMAX -> {
                Arrays.setAll(centres, summary::low);
                Arrays.setAll(units, summary::range);
            }
            case ROBUST -> {
                double[][] quartiles = summary.quartiles();
                for (int column = 0; column < units.length; column++) {
                    double spread = quartiles[column][2] - quartiles[column][0];
                    centres[column] = quartiles[column][1];
                    units[column] = spread > 0 && summary.range(column) > 0 ? spread : summary.deviations()[column];
                }
            }
        }
        // Dividing by infinity turns a constant column into 0.
        Arrays.setAll(units, column -> units[column] > 0 ? units[column] : Double.POSITIVE_INFINITY);
        double[] fills = summary.means().clone();
        if (numbers.precision().widened() == Precision.FLOAT) {
            narrow(fills);
        }
        return new Scaler(scaling, fills, centres, units);
    }

    int width() {
        return fills.length;
    }

    /** Changes the first {@link #width} numbers of a point in place. A complete point has none missing. */
    void apply(double[] point, boolean complete) {
        if (!complete) {
            ColumnSummary.impute(point, fills);
        }
        if (scaling != Scaling.NONE) {
            for (int column = 0; column < units.length; column++) {
                double scaled = (point[column] - centres[column]) / units[column];
                point[column] = Math.max(-FARTHEST, Math.min(FARTHEST, scaled));
            }
        }
    }

    /** Rounds numbers as storing them in floats would. */
    static void narrow(double[] point) {
        for (int column = 0; column < point.length; column++) {
            point[column] = (float) point[column];
        }
    }
}
