package dev.kith.internal.plan;

/**
 * The recall that an engine reached for the {@link #K} nearest rows, with its 95% confidence interval.
 *
 * @param queries how many queries it was measured on
 * @param effort the effort that reached it
 */
public record MeasuredRecall(double recall, double low, double high, int queries, int effort) {
    /** The k that is reported. Other values of k are tuned to the same target. */
    public static final int K = 10;

    /** An exact engine's, which needs no queries. */
    public static final MeasuredRecall EXACT = new MeasuredRecall(1, 1, 1, 0, 0);
}
