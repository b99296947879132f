package dev.kith.internal.codec;

import static dev.kith.internal.kernel.CodeKernel.PANEL_ROWS;
import static dev.kith.internal.kernel.CodeKernel.STAGE_COORDINATES;

import dev.kith.internal.cost.CostModel;

/**
 * How a method's search reads codes, which is what a {@link PcaProjection} is weighed against.
 *
 * @param rows about how many rows it reads
 * @param isExact whether it scores every row that the codes cannot rule out, and not just those that seem best
 * @param stagesPerStep codes are padded to a multiple of this many stages
 */
public record ScanProfile(double rows, boolean isExact, int stagesPerStep) {
    /** Rules a projection out. */
    public static final ScanProfile NONE = new ScanProfile(0, false);

    /** Rows that survive a stage lie together, about this many to a panel. */
    private static final int ROWS_PER_LIVE_PANEL = 2;

    /** An exact scan is what users get without asking, so it is never prepared for more queries than this. */
    private static final int EXACT_HORIZON = 10_000;

    // Axes that do worse than this on a sample may do far worse on all rows, whose neighbours are closer.
    private static final double MAX_SPILL = 2;
    private static final double MIN_SEEN = 0.4;

    public ScanProfile(double rows, boolean isExact) {
        this(rows, isExact, 1);
    }

    /** The queries that a build is weighed against. */
    double queries(long expected) {
        return isExact ? Math.min(expected, EXACT_HORIZON) : expected;
    }

    /** The modelled time of a search of some stages. */
    double nanos(ProjectionEvaluator.StageQuality[] qualities, int stages, int dimensions) {
        ProjectionEvaluator.StageQuality last = qualities[stages - 1];
        double panels = rows / PANEL_ROWS;
        if (!isExact) {
            double scanned = stagesPerStep == 1
                    ? Math.min(stages, (double) dimensions / STAGE_COORDINATES)
                    : Math.ceilDiv(stages, stagesPerStep) * stagesPerStep;
            return last.spill() > MAX_SPILL || last.seen() < MIN_SEEN
                    ? Double.POSITIVE_INFINITY
                    : scanned * panels * CostModel.STAGE
                            + ProjectionEvaluator.TYPICAL_K * (1 + last.spill()) * CostModel.candidate(dimensions);
        }
        double measured = panels;
        for (int stage = 1; stage < stages; stage++) {
            measured += Math.min(panels, qualities[stage - 1].survivors() / ROWS_PER_LIVE_PANEL);
        }
        return measured * CostModel.STAGE + last.survivors() * CostModel.candidate(dimensions);
    }
}
