package dev.kith.learn;

import dev.kith.Vectors;

/**
 * A preprocessing step that is not fitted yet, such as "keep the ten best columns". Steps run in order after
 * imputation, encoding and scaling. Validation fits them afresh in each fold, and shows them its training rows alone.
 */
@FunctionalInterface
public interface Step {
    /** Learns from training rows. The same training must give the same transform on any number of threads. */
    Transform fit(Training training);

    /**
     * What a step may learn from. The rows' memory is used again for the next fold, so a transform must not keep it.
     *
     * @param rows the training rows as the earlier steps left them, with nothing missing
     * @param targets their targets, with none missing; a class may have no rows
     * @param seed the seed of every random choice
     * @param threads the threads that the step may use
     */
    record Training(Vectors rows, Targets targets, long seed, int threads) {}
}
