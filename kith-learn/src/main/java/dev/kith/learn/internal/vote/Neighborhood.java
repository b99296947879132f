package dev.kith.learn.internal.vote;

import dev.kith.Neighbors;
import dev.kith.learn.Evidence;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/** The result of a model's search, with each neighbour's row in the training data and its weight. */
public record Neighborhood(Neighbors near, int[] rows, double[] weights) {
    public <T> List<Evidence<T>> evidence(IntFunction<T> targetOfRow) {
        double total = Arrays.stream(weights).sum();
        return IntStream.range(0, rows.length)
                .mapToObj(rank -> new Evidence<>(
                        rows[rank],
                        near.distance(rank),
                        total == 0 ? 0 : weights[rank] / total,
                        targetOfRow.apply(rows[rank])))
                .toList();
    }
}
