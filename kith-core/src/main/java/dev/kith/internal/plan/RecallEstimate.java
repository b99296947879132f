package dev.kith.internal.plan;

/**
 * Recall over a sample of queries.
 *
 * @param trials how many independent trials the sample is worth. One query's misses come together, so this is less
 *     than the number of neighbours sought.
 * @param nanos the modelled time of a query
 */
record RecallEstimate(double recall, double trials, int queries, double nanos) {
    /** Takes how many of its k true neighbours each query found. */
    static RecallEstimate of(int[] hits, int k, double nanos) {
        double sum = 0;
        double squares = 0;
        for (int found : hits) {
            sum += found;
            squares += (double) found * found;
        }
        double sought = (double) hits.length * k;
        double recall = sum / sought;
        double variance = squares / (sought * k) - recall * recall;
        double trials = variance > 0 ? Math.min(sought, hits.length * recall * (1 - recall) / variance) : sought;
        return new RecallEstimate(recall, trials, hits.length, nanos);
    }

    /** The end of Wilson's score interval that lies {@code z} standard errors away; the lower end if z is negative. */
    double bound(double z) {
        double pull = z * z / trials;
        double spread = z * Math.sqrt((recall * (1 - recall) + pull / 4) / trials);
        return Math.clamp((recall + pull / 2 + spread) / (1 + pull), 0.0, 1.0);
    }

    MeasuredRecall measurement(int effort) {
        double z = 1.96;
        return new MeasuredRecall(recall, Math.min(recall, bound(-z)), Math.max(recall, bound(z)), queries, effort);
    }
}
