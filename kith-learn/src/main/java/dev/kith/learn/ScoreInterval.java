package dev.kith.learn;

/**
 * Where a model's score on some new rows will lie, 19 times in 20, if they are like the rows that were scored. It covers
 * the luck of both sets of rows.
 *
 * @param measure what is measured
 * @param rows the number of new rows
 * @param low the least value, or NaN if too few rows were scored to tell
 * @param high the greatest value, or NaN likewise
 */
public record ScoreInterval(Measure measure, int rows, double low, double high) {
    /** Whether a score lies in the interval. */
    public boolean contains(double score) {
        return score >= low && score <= high;
    }
}
