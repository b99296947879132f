package dev.kith.internal.plan;

import dev.kith.internal.cost.CostModel;
import dev.kith.internal.engine.Engine;
import dev.kith.internal.exec.Workers;
import java.util.HashMap;
import java.util.Map;
import java.util.OptionalInt;
import org.jspecify.annotations.Nullable;

/**
 * Finds the least efforts at which one engine meets a target. A few queries find each roughly, and all of them settle
 * it.
 *
 * @param maxNanos the modelled time of a query past which the target counts as out of reach
 */
record Calibrator(Engine engine, GroundTruth truth, double recall, double maxNanos) {
    /** By how many standard errors the measured recall must clear the target, so that unseen queries meet it too. */
    private static final double MARGIN = 1;

    private static final int ROUGH_QUERIES = 100;
    private static final double ROUGH_TOLERANCE = 1.3;
    private static final double FINE_TOLERANCE = 1.015;

    /** The recall of one query varies little at a large k, so this many neighbours in all measure it well enough. */
    private static final int MAX_NEIGHBOURS = 40_000;

    /** An effort and what it reached. */
    record Setting(int effort, RecallEstimate estimate) {}

    /** The setting for {@link MeasuredRecall#K}, or null if the target is out of reach there. */
    @Nullable
    Setting reported() {
        return settle(MeasuredRecall.K, engine.effort(MeasuredRecall.K), maxNanos);
    }

    /** Adds the efforts for the other values of k. */
    Calibration complete(Setting reported, Workers.Listener listener) {
        // An engine that is kept answers any other k too, and has only a plain scan to fall back on.
        double budget = Math.max(maxNanos, engine.rows().size() * CostModel.trueDistance(engine.rows()));
        int[] knots = Calibration.KNOTS;
        double[] efforts = new double[knots.length];
        for (int i = 0; i < knots.length; i++) {
            listener.report("measuring recall", i, knots.length);
            double growth = (double) engine.effort(knots[i]) / engine.effort(MeasuredRecall.K);
            Setting setting = knots[i] == MeasuredRecall.K
                    ? reported
                    : settle(knots[i], (int) Math.ceil(reported.effort * growth), budget);
            efforts[i] = setting == null ? Double.POSITIVE_INFINITY : setting.effort;
        }
        listener.report("measuring recall", knots.length, knots.length);
        return new Calibration(efforts, reported.estimate.measurement(reported.effort), truth.shortest());
    }

    private @Nullable Setting settle(int k, int guess, double budget) {
        Setting rough = least(k, guess, ROUGH_QUERIES, ROUGH_TOLERANCE, 0, budget);
        return rough == null ? null : least(k, rough.effort, MAX_NEIGHBOURS / k, FINE_TOLERANCE, MARGIN, budget);
    }

    private @Nullable Setting least(int k, int guess, int queries, double tolerance, double margin, double budget) {
        Map<Integer, RecallEstimate> estimates = new HashMap<>();
        OptionalInt least = EffortSearch.least(engine.minEffort(k), guess, tolerance, effort -> {
            RecallEstimate estimate = truth.run(engine, k, effort, Math.min(queries, truth.size()));
            estimates.put(effort, estimate);
            if (estimate.bound(-margin) >= recall) {
                return EffortSearch.Outcome.MET;
            }
            // A sample can be too small to show the target with a margin, even where it misses nothing.
            boolean isExhausted = effort >= Math.max(engine.rows().size(), engine.effort(k))
                    || (estimate.recall() == 1 && margin > 0);
            return estimate.nanos() > budget || isExhausted
                    ? EffortSearch.Outcome.OUT_OF_REACH
                    : EffortSearch.Outcome.MISSED;
        });
        RecallEstimate met = estimates.get(least.orElse(0));
        return met == null || met.nanos() > budget ? null : new Setting(least.getAsInt(), met);
    }
}
