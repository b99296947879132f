package dev.kith.learn.internal.adapt;

import dev.kith.Vectors;
import dev.kith.internal.exec.Workers;
import dev.kith.internal.linalg.FloatArrays;
import dev.kith.learn.Labels;
import dev.kith.learn.Targets;
import dev.kith.learn.Values;
import dev.kith.learn.internal.numeric.ColumnSummary;
import java.util.Arrays;
import java.util.List;

/** Fits a {@link Trend} to a sample of rows, and keeps what it leaves unexplained. */
final class TrendFitter {
    private static final int BENDS = 4;

    /** Terms bend only while the rows times the functions times the outputs stay below this. */
    private static final long MAX_WORK = 1 << 25;

    /** The share of the trend that is taken off the targets that the column weights are learned for. */
    private static final double DETRENDING = 0.5;

    private final SplineBasis basis;
    private final int[] sources;
    private final float[] rowWeights;
    private final Trend.Output[] outputs;
    private final float[][] responses;

    /** Fits the trend to rows that are given column by column, with a target and a weight each. */
    TrendFitter(float[][] columns, int[] sources, Targets targets, double[] weights, Workers workers) {
        int count = switch (targets) {
            case Labels<?> labels ->
                labels.classes().size() == 2 ? 1 : labels.classes().size();
            case Values values -> values.width();
        };
        long work = (long) weights.length * count * (columns.length + BENDS * (sources[sources.length - 1] + 1L));
        this.basis = SplineBasis.of(columns, work <= MAX_WORK ? BENDS : 0);
        this.sources = sources;
        this.rowWeights =
                standardized(weights, 0, Arrays.stream(weights).average().orElseThrow());
        this.outputs = new Trend.Output[count];
        this.responses = new float[count][];
        workers.silent().run("fitting a trend", count, 1, () -> (output, _) -> {
            switch (targets) {
                case Labels<?> labels -> fitClass(labels, output);
                case Values values -> fitValue(values.column(output), output);
            }
        });
    }

    Trend trend() {
        boolean twoClasses = outputs.length == 1 && outputs[0].link() == Link.LOGIT;
        return new Trend(basis.knots(), twoClasses ? List.of(outputs[0], outputs[0].complement()) : List.of(outputs));
    }

    /** For each output, the targets less a part of the trend, scaled so that the variances of all sum to 1. */
    float[][] responses() {
        double total = 0;
        for (float[] response : responses) {
            double deviation = FloatArrays.deviation(response);
            total += deviation * deviation;
        }
        float[][] scaled = new float[responses.length][rowWeights.length];
        for (int output = 0; output < scaled.length && total > 0; output++) {
            FloatArrays.addTimes(scaled[output], responses[output], (float) (1 / Math.sqrt(total)));
        }
        return scaled;
    }

    /** One class against the rest. */
    private void fitClass(Labels<?> labels, int code) {
        float[] members = new float[labels.size()];
        for (int row = 0; row < members.length; row++) {
            members[row] = labels.code(row) == code ? 1 : 0;
        }
        keep(code, new AdditiveFit(basis, sources, Link.LOGIT, members, rowWeights), Link.LOGIT, members, 0, 1);
    }

    /** A positive target gets whichever of the additive and the multiplicative model predicts it better. */
    private void fitValue(double[] values, int output) {
        ColumnSummary summary = ColumnSummary.of(Vectors.of(values, 1));
        double mean = summary.means()[0];
        double deviation = summary.deviations()[0] > 0 ? summary.deviations()[0] : 1;
        float[] standard = standardized(values, mean, deviation);
        AdditiveFit additive = new AdditiveFit(basis, sources, Link.IDENTITY, standard, rowWeights);
        keep(output, additive, Link.IDENTITY, standard, mean, deviation);
        // Where the target varies by little of its size, multiplying is no different from adding.
        if (summary.low(0) >= 0 && summary.range(0) > mean) {
            float[] ratios = standardized(values, 0, mean);
            AdditiveFit multiplicative = new AdditiveFit(basis, sources, Link.LOG, ratios, rowWeights);
            if (multiplicative.error() * mean < additive.error() * deviation) {
                keep(output, multiplicative, Link.LOG, ratios, 0, mean);
            }
        }
    }

    private void keep(int output, AdditiveFit fit, Link link, float[] targets, double offset, double unit) {
        double max = link == Link.LOG ? ColumnSummary.of(Vectors.of(targets, 1)).high(0) : Double.POSITIVE_INFINITY;
        outputs[output] = new Trend.Output(link, offset, unit, fit.intercept(), max, basis.terms(fit.coefficients()));
        responses[output] = new float[targets.length];
        for (int row = 0; row < targets.length; row++) {
            responses[output][row] = (float) (targets[row] - DETRENDING * fit.mean(row));
        }
    }

    private static float[] standardized(double[] values, double centre, double unit) {
        float[] standard = new float[values.length];
        for (int row = 0; row < values.length; row++) {
            standard[row] = (float) ((values[row] - centre) / unit);
        }
        return standard;
    }
}
