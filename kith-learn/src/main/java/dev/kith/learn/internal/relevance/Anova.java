package dev.kith.learn.internal.relevance;

import dev.kith.learn.internal.numeric.FloatMatrix;
import java.util.Arrays;

/** The one-way analysis of variance of each column. It sees a column whose mean differs among the groups. */
final class Anova {
    private Anova() {}

    /** The rows must be standardized, so that each column's squares sum to the row count, or to 0. */
    static Relevance score(FloatMatrix rows, TargetGroups groups) {
        int width = rows.columns();
        double[][] sums = new double[groups.sizes().length][];
        for (int row = 0; row < rows.rows(); row++) {
            int group = groups.of()[row];
            if (sums[group] == null) {
                sums[group] = new double[width];
            }
            for (int column = 0; column < width; column++) {
                sums[group][column] += rows.get(row, column);
            }
        }
        double[] explained = new double[width];
        int present = 0;
        for (int group = 0; group < sums.length; group++) {
            if (sums[group] != null) {
                present++;
                for (int column = 0; column < width; column++) {
                    explained[column] +=
                            sums[group][column] * sums[group][column] / groups.sizes()[group] / rows.rows();
                }
            }
        }
        int between = present - 1;
        int within = rows.rows() - present;
        return new Relevance(
                explained,
                Arrays.stream(explained)
                        .map(share -> normalScore(share, between, within))
                        .toArray());
    }

    /** The F statistic as a standard normal score, by Paulson's cube-root approximation. */
    private static double normalScore(double explained, int between, int within) {
        if (between == 0 || within == 0) {
            return 0;
        }
        double root = Math.cbrt((explained / between) / (Math.max(1e-9, 1 - explained) / within));
        double a = 2.0 / (9 * between);
        double b = 2.0 / (9 * within);
        return ((1 - b) * root - (1 - a)) / Math.sqrt(b * root * root + a);
    }
}
