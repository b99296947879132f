package dev.kith.internal.plan;

import dev.kith.internal.collect.SearchStats;
import dev.kith.internal.engine.Engine;
import dev.kith.internal.exec.Workers;
import dev.kith.internal.store.Rows;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Finds the least efforts at which one engine meets a target. A few queries find each roughly, and all of them settle
 * it.
 *
 * @param mostNanos the modelled time of a query past which the target counts as out of reach
 */
record Calibrator(Engine engine, GroundTruth trial, double recall, double mostNanos) {
    /** By how many standard errors the measured recall must clear the target, so that unseen queries meet it too. */
    private static final double MARGIN = 1;

    private static final int ROUGH_QUERIES = 100;
    private static final double ROUGH_STEP = 1.4;
    private static final double FINE_STEP = 1.07;
    private static final double LONGEST_STRIDE = 2;

    /** An effort and what it reached. */
    private record Outcome(int effort, RecallEstimate tally) {}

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
        return new Calibration(efforts, reported.tally.measurement(reported.effort));
    }

    private @Nullable Outcome settle(int k, int guess) {
        // An engine that is kept answers any other k too, and has only a plain scan to fall back on.
        Rows rows = engine.rows();
        double budget =
                k == MeasuredRecall.K ? mostNanos : Math.max(mostNanos, rows.size() * SearchStats.scoringNanos(rows));
        Outcome rough = least(k, guess, Math.min(ROUGH_QUERIES, trial.size()), ROUGH_STEP, 0, budget);
        return rough == null ? null : least(k, rough.effort, trial.size(), FINE_STEP, MARGIN, budget);
    }

    /** Gallops from a guess until the least effort is bracketed, then halves the bracket down to one step. */
    private @Nullable Outcome least(int k, int guess, int queries, double step, double margin, double budget) {
        int lowest = engine.leastEffort(k);
        int failed = 0;
        Outcome met = null;
        double stride = step;
        for (int effort = Math.max(lowest, guess); ; stride = Math.min(LONGEST_STRIDE, stride * stride)) {
            RecallEstimate tally = trial.run(engine, k, effort, queries);
            if (tally.bound(-margin) >= recall) {
                met = new Outcome(effort, tally);
            } else if (tally.nanos() > budget || effort >= engine.rows().size()) {
                return null;
            } else {
                failed = effort;
            }
            if (met == null) {
                effort = (int) Math.ceil(failed * stride);
            } else if (met.effort == lowest || met.effort <= Math.max(failed + 1, Math.ceil(failed * step))) {
                return met.tally.nanos() > budget ? null : met;
            } else {
                effort = failed == 0 ? (int) Math.max(lowest, met.effort / stride) : (failed + met.effort) >>> 1;
            }
        }
    }
}
