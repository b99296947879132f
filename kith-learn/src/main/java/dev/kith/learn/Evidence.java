package dev.kith.learn;

/**
 * One neighbour behind a prediction.
 *
 * @param id its row in the training data, from 0
 * @param distance its distance, after preprocessing
 * @param weight its share of the say; the shares of a prediction add up to 1
 * @param target its label, or its numeric targets
 * @param <T> the type of the target
 */
public record Evidence<T>(long id, double distance, double weight, T target) {}
