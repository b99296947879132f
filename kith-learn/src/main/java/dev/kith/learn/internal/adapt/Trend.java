package dev.kith.learn.internal.adapt;

import dev.kith.Vectors;
import dev.kith.internal.exec.Workers;
import dev.kith.learn.internal.numeric.RowBatches;
import java.util.Arrays;
import java.util.List;

/**
 * An additive model of the targets: for each output, a link of the sum of one piecewise-linear term per column. Beyond
 * its knots a term stays level, so the trend never extrapolates.
 *
 * @param knots for each column, the ascending values at which its terms may bend
 * @param outputs one for each numeric target, or for each class
 */
public record Trend(double[][] knots, List<Output> outputs) {
    /**
     * One output of a trend, which is {@code offset + unit * link(intercept + terms)}.
     *
     * @param max the most that the link may give, since terms that multiply can overshoot where rare values meet
     * @param terms for each column, the term's value at each knot
     */
    public record Output(Link link, double offset, double unit, double intercept, double max, double[][] terms) {
        /** The other of two classes. */
        Output complement() {
            return new Output(link, 1, -1, intercept, max, terms);
        }
    }

    /** The value of each output at a point. Those of classes sum to 1. */
    public double[] apply(double[] point) {
        double[] values = new double[outputs.size()];
        for (int column = 0; column < knots.length; column++) {
            addTerms(column, point[column], values);
        }
        double total = 0;
        for (int i = 0; i < values.length; i++) {
            Output output = outputs.get(i);
            values[i] =
                    output.offset + output.unit * Math.min(output.max, output.link.mean(output.intercept + values[i]));
            total += values[i];
        }
        for (int i = 0; i < values.length && outputs.get(i).link == Link.LOGIT; i++) {
            values[i] /= total;
        }
        return values;
    }

    /** The values at all points, one point after another. */
    public double[] apply(Vectors points, Workers workers) {
        double[] values = new double[Math.multiplyExact(points.size(), outputs.size())];
        RowBatches.forEach(points.size(), points.dimensions() * outputs.size(), workers, () -> {
            double[] point = new double[points.dimensions()];
            return (from, to) -> {
                for (int row = from; row < to; row++) {
                    System.arraycopy(apply(points.row(row, point)), 0, values, row * outputs.size(), outputs.size());
                }
            };
        });
        return values;
    }

    /** The same trend, over columns that were each multiplied by a positive weight. */
    Trend weighted(double[] weights) {
        double[][] moved = new double[knots.length][];
        Arrays.setAll(
                moved,
                column -> Arrays.stream(knots[column])
                        .map(knot -> knot * weights[column])
                        .toArray());
        return new Trend(moved, outputs);
    }

    private void addTerms(int column, double value, double[] sums) {
        double[] at = knots[column];
        if (at.length < 2) {
            return;
        }
        int piece = 0;
        while (piece < at.length - 2 && value > at[piece + 1]) {
            piece++;
        }
        double along =
                value <= at[piece] ? 0 : value >= at[piece + 1] ? 1 : (value - at[piece]) / (at[piece + 1] - at[piece]);
        for (int i = 0; i < sums.length; i++) {
            double[] term = outputs.get(i).terms[column];
            sums[i] += term[piece] + along * (term[piece + 1] - term[piece]);
        }
    }
}
