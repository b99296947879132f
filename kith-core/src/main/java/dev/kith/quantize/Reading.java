package dev.kith.quantize;

import static dev.kith.kernel.CodeKernel.PANEL_ROWS;

/**
 * How a method's search reads codes, which is what a {@link Projection} is weighed against.
 *
 * @param rows about how many rows it reads
 * @param givesUp whether it leaves out the later stages of rows that are already too far
 */
public record Reading(double rows, boolean givesUp) {
    /** Rules a projection out. */
    public static final Reading NONE = new Reading(0, false);

    /** Rows that look near lie together, so it takes about this many to keep one more panel going. */
    private static final int ROWS_PER_LIVE_PANEL = 2;

    /** The modelled time of a search of some stages, given how many rows look near after each. */
    double nanos(double[] candidates, int stages, int dimensions) {
        double measured = rows / PANEL_ROWS;
        for (int stage = 1; stage < stages; stage++) {
            measured += givesUp
                    ? Math.min(rows / PANEL_ROWS, candidates[stage - 1] / ROWS_PER_LIVE_PANEL)
                    : rows / PANEL_ROWS;
        }
        return measured * Costs.STAGE + candidates[stages - 1] * Costs.candidate(dimensions);
    }
}
