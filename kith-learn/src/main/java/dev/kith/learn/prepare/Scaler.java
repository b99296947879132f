package dev.kith.learn.prepare;

import dev.kith.Precision;
import dev.kith.internal.exec.Workers;
import dev.kith.learn.Inputs;
import dev.kith.learn.Scaling;
import java.util.Arrays;

/** Imputes and scales the columns of numbers: a missing value becomes its fill, then (x - centre) / unit. */
public record Scaler(Scaling scaling, double[] fills, double[] centres, double[] units) {
    /** An ordinary value in a column of tiny ones is scaled no further than this, which a float still holds. */
    private static final double FARTHEST = 1e30;

    static Scaler fit(Inputs inputs, int[] rows, Scaling scaling, Workers workers) {
        ColumnSummary summary = new ColumnSummary(inputs, rows, workers);
        double[] means = summary.means();
        double[] centres = new double[means.length];
        double[] units = scaling == Scaling.STANDARD || scaling == Scaling.ROBUST
                ? summary.deviations()
                : new double[means.length];
        switch (scaling) {
            case NONE -> Arrays.fill(units, 1);
            case STANDARD -> Arrays.setAll(centres, column -> means[column]);
            case MINMAX -> {
                Arrays.setAll(centres, summary::low);
                Arrays.setAll(units, summary::range);
            }
            case ROBUST -> {
                double[][] quartiles = summary.quartiles();
                for (int column = 0; column < units.length; column++) {
                    double spread = quartiles[column][2] - quartiles[column][0];
                    centres[column] = quartiles[column][1];
                    units[column] = spread > 0 && Double.isFinite(units[column]) ? spread : units[column];
                }
            }
        }
        if (Cells.of(inputs).precision() == Precision.FLOAT) {
            narrow(means);
        }
        return new Scaler(scaling, means, centres, units);
    }

    int width() {
        return fills.length;
    }

    /** Changes the first {@link #width} numbers of a point in place. A complete point has none missing. */
    void apply(double[] point, boolean complete) {
        if (!complete) {
            impute(point, fills);
        }
        if (scaling != Scaling.NONE) {
            for (int column = 0; column < units.length; column++) {
                double scaled = (point[column] - centres[column]) / units[column];
                point[column] = Math.max(-FARTHEST, Math.min(FARTHEST, scaled));
            }
        }
    }

    static void impute(double[] point, double[] fills) {
        for (int column = 0; column < fills.length; column++) {
            point[column] = Double.isNaN(point[column]) ? fills[column] : point[column];
        }
    }

    /** Rounds numbers as storing them in floats would. */
    static void narrow(double[] point) {
        for (int column = 0; column < point.length; column++) {
            point[column] = (float) point[column];
        }
    }
}
