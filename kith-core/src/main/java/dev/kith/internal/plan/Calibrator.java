package dev.kith.internal.plan;

import dev.kith.internal.cost.CostModel;
import dev.kith.internal.engine.Engine;
import dev.kith.internal.exec.Workers;
import dev.kith.internal.store.Rows;
import java.util.Arrays;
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
record Calibrator(Engine engine, GroundTruth groundTruth, double recall, double maxNanos) {
    /** By how many standard errors the measured recall must clear the target, so that unseen queries meet it too. */
    private static final double MARGIN = 1;

    private static final int ROUGH_QUERIES = 100;
    private static final double ROUGH_STEP = 1.4;
    private static final double FINE_STEP = 1.07;

    /** An effort and what it reached. */
    private record Outcome(int effort, RecallEstimate estimate) {}

    /** The calibration, or null if the target is out of reach at {@link MeasuredRecall#K}. */
    @Nullable
    Calibration calibrate(Workers.Listener listener) {
        int[] knots = Calibration.KNOTS;
        listener.report("measuring recall", 0, knots.length);
        Outcome reported = settle(MeasuredRecall.K, engine.effort(MeasuredRecall.K));
        if (reported == null) {
            return null;
        }
        double[] efforts = new double[knots.length];
        Arrays.fill(efforts, reported.effort);
        for (int i = 0; i < knots.length; i++) {
            if (knots[i] != MeasuredRecall.K) {
                double growth = (double) engine.effort(knots[i]) / engine.effort(MeasuredRecall.K);
                Outcome outcome = settle(knots[i], (int) Math.ceil(reported.effort * growth));
                efforts[i] = outcome == null ? Double.POSITIVE_INFINITY : outcome.effort;
            }
            listener.report("measuring recall", i + 1, knots.length);
        }
        return new Calibration(efforts, reported.estimate.measurement(reported.effort));
    }

    private @Nullable Outcome settle(int k, int guess) {
        // An engine that is kept answers any other k too, and has only a plain scan to fall back on.
        Rows rows = engine.rows();
        double budget =
                k == MeasuredRecall.K ? maxNanos : Math.max(maxNanos, rows.size() * CostModel.trueDistance(rows));
        Outcome rough = least(k, guess, Math.min(ROUGH_QUERIES, groundTruth.size()), ROUGH_STEP, 0, budget);
        return rough == null ? null : least(k, rough.effort, groundTruth.size(), FINE_STEP, MARGIN, budget);
    }

    private @Nullable Outcome least(int k, int guess, int queries, double step, double margin, double budget) {
        Map<Integer, RecallEstimate> estimates = new HashMap<>();
        OptionalInt least = EffortSearch.least(engine.minEffort(k), guess, step, effort -> {
            RecallEstimate estimate = groundTruth.run(engine, k, effort, queries);
            estimates.put(effort, estimate);
            if (estimate.bound(-margin) >= recall) {
                return EffortSearch.Outcome.MET;
            }
            return estimate.nanos() > budget || effort >= engine.rows().size()
                    ? EffortSearch.Outcome.OUT_OF_REACH
                    : EffortSearch.Outcome.MISSED;
        });
        RecallEstimate met = estimates.get(least.orElse(0));
        return met == null || met.nanos() > budget ? null : new Outcome(least.getAsInt(), met);
    }
}
