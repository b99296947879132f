package dev.kith.internal.plan;

import java.util.Arrays;

/**
 * Recall over a sample of queries.
 *
 * @param trials how many independent trials the sample is worth. One query's misses come together, so this is less
 *     than the number of neighbours sought.
 * @param nanos the modelled time of a query
 */
record RecallEstimate(double recall, double trials, int queries, double nanos) {
    /** Takes the share of its k true neighbours that each query found. */
    static RecallEstimate of(double[] shares, int k, double nanos) {
        double recall = Arrays.stream(shares).average().orElseThrow();
        double variance = Arrays.stream(shares)
                .map(share -> (share - recall) * (share - recall))
                .average()
                .orElseThrow();
        double sought = (double) shares.length * k;
        double trials = variance > 0 ? Math.min(sought, shares.length * recall * (1 - recall) / variance) : sought;
        return new RecallEstimate(recall, trials, shares.length, nanos);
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
