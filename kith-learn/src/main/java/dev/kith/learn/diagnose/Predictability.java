package dev.kith.learn.diagnose;

import dev.kith.learn.Measure;
import dev.kith.learn.Scaling;
import dev.kith.learn.treat.Treatment;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/**
 * What the neighbours tell about the target, and whether a treatment makes them tell more. Scores are validated on the
 * same five folds, with the diagnosis's k and uniform weights.
 *
 * @param agreement how well neighbours agree, in the columns as they are
 * @param columns what each column tells, the most helpful first
 * @param rows the rows on which the scores are validated
 * @param measure accuracy or R²
 * @param trivial the score of always guessing the commonest class, or the mean
 * @param unscaled the score with no scaling and no treatment
 * @param scaled the same with standard scaling, or with another that was asked for
 * @param scaling the one under every treatment: the better of those two, unless one was asked for
 * @param isPredictable whether {@link #untreated} is clearly above the trivial score
 * @param attempts the treatments that were tried
 * @param targetCopies the features that restate the target, with which no score means anything
 */
public record Predictability(
        Agreement agreement,
        List<Help> columns,
        int rows,
        Measure measure,
        double trivial,
        double unscaled,
        double scaled,
        Scaling scaling,
        boolean isPredictable,
        List<Attempt> attempts,
        List<String> targetCopies) {
    /**
     * What one column tells about the target.
     *
     * @param name the column's
     * @param alone the share of its variance that goes with the target
     * @param together its ReliefF weight, which also counts what it tells with other columns
     * @param helps whether either is clearly more than chance gives among this many columns
     */
    public record Help(String name, double alone, double together, boolean helps) {}

    /**
     * One treatment against doing nothing.
     *
     * @param treatment what was fitted in each fold
     * @param score the validated score
     * @param gain over doing nothing, row by row
     * @param wins whether it beats both doing nothing and the trivial guess by more than luck, and gains at least 0.01
     */
    public record Attempt(Treatment treatment, double score, Gain gain, boolean wins) {}

    /** The score that a treatment must beat. */
    public double untreated() {
        return scaling == Scaling.NONE ? unscaled : scaled;
    }

    /** The best of the treatments that win, if any does. */
    public Optional<Attempt> recommended() {
        return attempts.stream().filter(Attempt::wins).max(Comparator.comparingDouble(Attempt::score));
    }

    /** The names of the columns that help, the most helpful first. */
    public List<String> helpful() {
        return columns.stream().filter(Help::helps).map(Help::name).toList();
    }
}
