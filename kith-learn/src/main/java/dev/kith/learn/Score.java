package dev.kith.learn;

import dev.kith.Vectors;
import dev.kith.learn.internal.numeric.ColumnSummary;
import java.util.List;

/**
 * A measure's value in a validation.
 *
 * @param measure what was measured
 * @param mean the mean over the folds or, where they are too small to score one by one, the value over all their rows
 * @param folds the value in each fold or, for such small folds, in five batches of them
 */
public record Score(Measure measure, double mean, List<Double> folds) {
    /** A lead is clear if it is more than this many of its standard errors. */
    private static final double STANDARD_ERRORS = 2;

    /** Copies the folds. */
    public Score {
        folds = List.copyOf(folds);
    }

    /** The standard deviation over the folds. */
    public double spread() {
        return deviation(folds.stream().mapToDouble(value -> value).toArray());
    }

    /** Whether this beats another score on the same folds by more than their differences vary from fold to fold. */
    public boolean isClearlyAhead(Score other) {
        if (measure != other.measure || folds.size() != other.folds.size()) {
            throw new IllegalArgumentException("only scores of one measure on the same folds can be compared");
        }
        double[] leads = new double[folds.size()];
        for (int fold = 0; fold < leads.length; fold++) {
            leads[fold] = measure.lead(folds.get(fold), other.folds.get(fold));
        }
        double standardError = leads.length < 2 ? 0 : deviation(leads) / Math.sqrt(leads.length - 1.0);
        return measure.lead(mean, other.mean) > STANDARD_ERRORS * standardError;
    }

    private static double deviation(double[] values) {
        return values.length == 0
                ? Double.NaN
                : ColumnSummary.of(Vectors.of(values, 1)).deviations()[0];
    }
}
