package dev.kith.learn.diagnose;

/** Whether a table's nearest neighbours mean anything. The column count plays no part in it. */
public enum Verdict {
    /** Neighbours are much nearer than other rows, or stand out clearly more than they would by chance. */
    MEANINGFUL,
    /** Neighbours are nearer than other rows, or agree on the target, but not by much. */
    WEAK,
    /** Neighbours are about as far as any row, and stand out no more than in independent columns. */
    NOISE,
    /** A few columns with large values decide who is a neighbour, so the others cannot be judged. */
    LOPSIDED,
    /** There are too few distinct rows to tell. */
    TOO_FEW_ROWS;

    static final int MIN_ROWS = 20;

    /** Nearnesses: the distance to the nearest row over that to the median one. */
    private static final double NEAR = 0.5;

    private static final double FAR = 0.65;

    /** Values of {@link Contrasts#structure}, which is 1 for independent columns. */
    private static final double CLEAR_STRUCTURE = 1.2;

    private static final double SOME_STRUCTURE = 1.1;

    /** What luck may add to the structure, times the root of the row count. */
    private static final double LUCK = 1.5;

    /** With more orphans, the nearest row stands out only because it is the same hub for every row. */
    private static final double MAX_ORPHANS = 0.6;

    static Verdict of(Diagnosis diagnosis) {
        if (!ColumnImbalance.dominant(diagnosis).isEmpty()) {
            return LOPSIDED;
        }
        if (diagnosis.sampled() < MIN_ROWS) {
            return TOO_FEW_ROWS;
        }
        double nearness = diagnosis.contrasts().rows().median().nearness();
        double structure = diagnosis.contrasts().structure() - LUCK / Math.sqrt(diagnosis.sampled());
        boolean hubsRule = diagnosis.hubness().orphans() > Math.pow(MAX_ORPHANS, Math.min(1, diagnosis.k() / 5.0));
        if ((nearness <= NEAR || structure >= CLEAR_STRUCTURE) && !hubsRule) {
            return MEANINGFUL;
        }
        boolean agrees = diagnosis
                .target()
                .filter(target -> target.agreement().isClear())
                .isPresent();
        return nearness <= FAR || structure >= SOME_STRUCTURE || agrees ? WEAK : NOISE;
    }
}
