package dev.kith.learn.diagnose;

import dev.kith.Precision;
import dev.kith.Vectors;
import dev.kith.learn.Assessment;
import dev.kith.learn.Labels;
import dev.kith.learn.Values;
import dev.kith.learn.internal.numeric.ColumnSummary;
import java.util.Arrays;
import java.util.stream.IntStream;

/** What each validated row adds to the accuracy or to R², so that two models can be compared row by row. */
final class RowScores {
    private RowScores() {}

    private interface Predictor {
        double predict(int i, int target);
    }

    static double[] of(Assessment assessment) {
        return switch (assessment.truth().select(assessment.rows())) {
            case Labels<?> labels -> hits(labels, (i, _) -> assessment.predictedClass(i));
            case Values values -> fits(values, assessment::predictedValue);
        };
    }

    /** The merits of always guessing the commonest class, or the mean. */
    static double[] ofGuessing(Assessment assessment) {
        return switch (assessment.truth().select(assessment.rows())) {
            case Labels<?> labels -> {
                int[] counts = new int[labels.classes().size()];
                Arrays.stream(labels.codes()).forEach(code -> counts[code]++);
                int commonest = IntStream.range(0, counts.length)
                        .reduce((one, other) -> counts[other] > counts[one] ? other : one)
                        .orElseThrow();
                yield hits(labels, (_, _) -> commonest);
            }
            case Values values -> {
                double[] means = IntStream.range(0, values.width())
                        .mapToDouble(target -> summary(values, target).means()[0])
                        .toArray();
                yield fits(values, (_, target) -> means[target]);
            }
        };
    }

    private static double[] hits(Labels<?> labels, Predictor predictor) {
        return IntStream.range(0, labels.size())
                .mapToDouble(i -> predictor.predict(i, 0) == labels.code(i) ? 1 : 0)
                .toArray();
    }

    private static double[] fits(Values values, Predictor predictor) {
        double[] merits = new double[values.size()];
        for (int target = 0; target < values.width(); target++) {
            double unit = summary(values, target).standardizing()[0];
            for (int i = 0; i < merits.length; i++) {
                double error = (predictor.predict(i, target) - values.get(i, target)) * unit;
                merits[i] += (1 - error * error) / values.width();
            }
        }
        return merits;
    }

    private static ColumnSummary summary(Values values, int target) {
        return ColumnSummary.of(Vectors.generate(
                values.size(), 1, Precision.DOUBLE, (row, point) -> point[0] = values.get(row, target)));
    }
}
