package dev.kith.internal.graph;

/**
 * What an effort means to a {@link QuantizedGraph}. A search ends when its best open estimate lies beyond the key of
 * some rank by more than a margin (Al-Jazzazi et al., "Distance adaptive beam search", 2025). A hard query has many
 * nodes within that margin, so it gets more steps by itself.
 *
 * @param rank k, or a beam width that grows with the effort. The beam is what counts in few dimensions.
 * @param slack the margin as a share of the squared distance. It is negative at low efforts.
 */
record StopRule(int k, int effort, int rank, float slack) {
    static final int DEFAULT_EFFORT = 80;

    private static final int EFFORT_PER_RANK = 8;
    private static final double EFFORT_WITHOUT_SLACK = 30;

    /** At this rate, the work grows about in step with the effort on typical embeddings. */
    private static final double SLACK_PER_LOG_EFFORT = 0.06;

    /** What a query gets in addition if it is much shorter or longer than the rows, where edges are longer or fewer. */
    private static final float CAUTION = 0.05f;

    static StopRule of(int k, int effort) {
        double slack = SLACK_PER_LOG_EFFORT * StrictMath.log(effort / EFFORT_WITHOUT_SLACK);
        return new StopRule(k, effort, Math.max(k, effort / EFFORT_PER_RANK), (float) slack);
    }

    StopRule wider() {
        return new StopRule(k, effort, (int) Math.min(Integer.MAX_VALUE, 3L * rank), slack);
    }

    float cautiousSlack() {
        return slack + CAUTION;
    }
}
