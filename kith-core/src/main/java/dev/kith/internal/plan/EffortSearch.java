package dev.kith.internal.plan;

import java.util.OptionalInt;
import java.util.function.IntFunction;

/** Finds the least effort that meets a target, given that more effort does no worse. */
public final class EffortSearch {
    private static final double MAX_STRIDE = 2;

    /** What a trial at one effort showed. */
    public enum Outcome {
        MET,
        MISSED,

        /** Missed, and no higher effort is worth trying. */
        OUT_OF_REACH
    }

    private EffortSearch() {}

    /**
     * Gallops from a guess until the least effort is bracketed, and then bisects the bracket.
     *
     * @param lowest the least effort to try
     * @param tolerance the factor, above 1, by which the result may exceed the least effort
     */
    public static OptionalInt least(int lowest, int guess, double tolerance, IntFunction<Outcome> trial) {
        int missed = 0;
        int met = 0;
        double stride = tolerance;
        for (int effort = Math.max(lowest, guess); ; stride = Math.min(MAX_STRIDE, stride * stride)) {
            switch (trial.apply(effort)) {
                case MET -> met = effort;
                case MISSED -> missed = effort;
                case OUT_OF_REACH -> {
                    return OptionalInt.empty();
                }
            }
            if (met == 0) {
                effort = (int) Math.ceil(missed * stride);
            } else if (met == lowest || met <= Math.max(missed + 1, Math.ceil(missed * tolerance))) {
                return OptionalInt.of(met);
            } else {
                effort = missed == 0 ? (int) Math.max(lowest, met / stride) : (missed + met) >>> 1;
            }
        }
    }
}
