package dev.kith.learn;

import java.util.List;

/**
 * One neighbour behind a prediction.
 *
 * @param id its row in the training data, from 0
 * @param distance its distance, after preprocessing
 * @param weight its share of the say; the shares of a prediction add up to 1
 * @param target its label, or its numeric targets
 * @param adjustments what was added, for how it differs from the query, to each of its targets or to its vote for each
 *     class; empty if the model adjusts nothing
 * @param <T> the type of the target
 */
public record Evidence<T>(long id, double distance, double weight, T target, List<Double> adjustments) {
    /** A neighbour that counts as it is. */
    public Evidence(long id, double distance, double weight, T target) {
        this(id, distance, weight, target, List.of());
    }
}
