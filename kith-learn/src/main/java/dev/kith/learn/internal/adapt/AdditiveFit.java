package dev.kith.learn.internal.adapt;

import dev.kith.internal.linalg.FloatArrays;
import java.util.Arrays;
import java.util.List;

/**
 * Fits one output of a {@link Trend}: a generalized additive model with a ridge penalty, by coordinate descent inside
 * Newton's method.
 *
 * <p>The penalty needs no validation. Each group of coefficients has a prior variance, which is re-estimated after
 * every step as their sum of squares over their degrees of freedom (MacKay's evidence rule), and pulled towards that of
 * all groups of its kind. So a column that tells nothing fades, and a term bends only as far as the rows support.
 */
final class AdditiveFit {
    private static final int NEWTON_STEPS = 8;
    private static final int SWEEPS = 2;

    /** The pull of a group's variance towards that of its kind, in degrees of freedom. */
    private static final double POOLING = 1;

    /** Bounds the coefficients where a class can be separated exactly. */
    private static final double MAX_PRIOR_VARIANCE = 25;

    private static final double TINY = 1e-9;
    private static final List<SplineBasis.Kind> ALL_KINDS = List.of(SplineBasis.Kind.values());
    private static final int KINDS = ALL_KINDS.size();

    private final List<SplineBasis.Function> functions;
    private final int[] groups;
    private final Link link;
    private final float[] targets;
    private final float[] rowWeights;

    private final double[] coefficients;
    private final double[] priorVariances;
    private final double[] freedoms;
    private double intercept;
    private double noise = 1;
    private double squaredError;

    /** For each row: the sum of the terms, and the first and second derivative of the weighted loss by that sum. */
    private final float[] sums;

    private final float[] slopes;
    private final float[] curvatures;

    /**
     * Runs the fit.
     *
     * @param sources for each column, the feature that it encodes; the categories of one feature form a group
     * @param targets of about the size 1
     * @param rowWeights with the mean 1
     */
    AdditiveFit(SplineBasis basis, int[] sources, Link link, float[] targets, float[] rowWeights) {
        this.functions = basis.functions();
        this.groups = functions.stream()
                .mapToInt(each -> sources[each.column()] * KINDS + ALL_KINDS.indexOf(each.kind()))
                .toArray();
        this.link = link;
        this.targets = targets;
        this.rowWeights = rowWeights;
        this.coefficients = new double[functions.size()];
        this.freedoms = new double[functions.size()];
        this.priorVariances = new double[functions.size()];
        this.sums = new float[targets.length];
        this.slopes = new float[targets.length];
        this.curvatures = new float[targets.length];
        Arrays.fill(priorVariances, (link == Link.LOGIT ? MAX_PRIOR_VARIANCE : 1) / functions.size());
        intercept = link.sum(Math.min(
                FloatArrays.dot(targets, rowWeights) / targets.length, link == Link.LOGIT ? 1 : Double.MAX_VALUE));
        linearize();
        for (int step = 0; step < NEWTON_STEPS; step++) {
            descend();
            linearize();
            estimatePriors(sources.length * KINDS);
        }
    }

    double[] coefficients() {
        return coefficients;
    }

    double intercept() {
        return intercept;
    }

    /** An estimate of the root mean squared error on new rows, by generalized cross-validation. */
    double error() {
        return Math.sqrt(squaredError * targets.length) / residualFreedom();
    }

    /** The fitted value of a row. */
    double mean(int row) {
        return link.mean(intercept + sums[row]);
    }

    private void linearize() {
        double pearson = 0;
        squaredError = 0;
        for (int row = 0; row < targets.length; row++) {
            double mean = mean(row);
            double error = targets[row] - mean;
            slopes[row] = (float) (rowWeights[row] * error);
            curvatures[row] = (float) (rowWeights[row] * Math.max(TINY, link.curvature(mean, error)));
            squaredError += slopes[row] * error;
            pearson += slopes[row] * error / Math.max(TINY, link.variance(mean));
        }
        noise = link == Link.LOGIT ? 1 : Math.max(TINY, pearson / residualFreedom());
    }

    private double residualFreedom() {
        return Math.max(
                targets.length / 4.0,
                targets.length - 1 - Arrays.stream(freedoms).sum());
    }

    /** Minimizes the quadratic model. Each coefficient moves together with the intercept, as if it were centred. */
    private void descend() {
        float[] weighted = new float[sums.length];
        Arrays.fill(weighted, 1);
        double total = FloatArrays.dot(curvatures, weighted);
        double shift = FloatArrays.dot(slopes, weighted) / total;
        intercept += shift;
        FloatArrays.addTimes(slopes, curvatures, (float) -shift);
        double[] centres = new double[coefficients.length];
        double[] information = new double[coefficients.length];
        for (int sweep = 0; sweep < SWEEPS; sweep++) {
            for (int i = 0; i < coefficients.length; i++) {
                float[] values = functions.get(i).atRows();
                if (sweep == 0) {
                    FloatArrays.multiply(values, curvatures, weighted);
                    centres[i] = FloatArrays.dot(values, curvatures) / total;
                    information[i] = Math.max(0, FloatArrays.dot(values, weighted) - centres[i] * centres[i] * total);
                }
                double penalty = noise / priorVariances[i];
                double step =
                        (FloatArrays.dot(values, slopes) - penalty * coefficients[i]) / (information[i] + penalty);
                freedoms[i] = information[i] / (information[i] + penalty);
                coefficients[i] += step;
                intercept -= step * centres[i];
                move(values, (float) centres[i], (float) step, sums, slopes, curvatures);
            }
        }
    }

    private static void move(
            float[] values, float centre, float step, float[] sums, float[] slopes, float[] curvatures) {
        for (int row = 0; row < values.length; row++) {
            sums[row] += step * values[row];
            slopes[row] -= step * (values[row] - centre) * curvatures[row];
        }
    }

    private void estimatePriors(int groupCount) {
        double[] squares = new double[groupCount];
        double[] freedom = new double[groupCount];
        double[] kindSquares = new double[KINDS];
        double[] kindFreedom = new double[KINDS];
        for (int i = 0; i < coefficients.length; i++) {
            squares[groups[i]] += coefficients[i] * coefficients[i];
            freedom[groups[i]] += freedoms[i];
            kindSquares[groups[i] % KINDS] += coefficients[i] * coefficients[i];
            kindFreedom[groups[i] % KINDS] += freedoms[i];
        }
        for (int i = 0; i < coefficients.length; i++) {
            double pooled = kindSquares[groups[i] % KINDS] / Math.max(TINY, kindFreedom[groups[i] % KINDS]);
            double variance = (squares[groups[i]] + POOLING * pooled) / (freedom[groups[i]] + POOLING);
            priorVariances[i] = Math.clamp(variance, TINY, MAX_PRIOR_VARIANCE);
        }
    }
}
