package dev.kith.learn;

import java.util.List;

/**
 * How each choice fared in cross-validation. The best of many scores is optimistic, because it was picked for being
 * high: an {@link Assessment} says how good the chosen model is.
 *
 * @param trials every choice that was tried, by scaling, then weighting, then k, then adjustment
 * @param rows the number of rows that were dealt into folds, which for large data are a sample
 * @param folds the number of folds
 */
public record Validation(List<Trial> trials, int rows, int folds) {
    /** Scores that differ only by the rounding of their sums are equal. */
    private static final double ROUNDING = 1e-12;

    /**
     * One choice with its score.
     *
     * @param choice what was tried
     * @param score how it fared on the held-out folds
     */
    public record Trial(Choice choice, Score score) {}

    /** Copies the trials. */
    public Validation {
        trials = List.copyOf(trials);
    }

    /** The trial with the best score; of equals, the first. */
    public Trial best() {
        Trial best = trials.getFirst();
        for (Trial trial : trials) {
            double mean = best.score.mean();
            if (trial.score.measure().lead(trial.score.mean(), mean) > ROUNDING * Math.abs(mean)) {
                best = trial;
            }
        }
        return best;
    }

    /** The trials of each k with the best one's scaling, weighting and adjustment. */
    public List<Trial> curve() {
        Choice best = best().choice();
        return trials.stream()
                .filter(trial -> trial.choice.sharesCurveWith(best))
                .toList();
    }

    /** The other trials on the {@link #curve} that the best is not clearly ahead of. */
    public List<Trial> rivals() {
        Trial best = best();
        return curve().stream()
                .filter(trial -> !trial.equals(best) && !best.score.isClearlyAhead(trial.score))
                .toList();
    }
}
