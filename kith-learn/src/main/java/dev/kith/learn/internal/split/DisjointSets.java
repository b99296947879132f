package dev.kith.learn.internal.split;

import dev.kith.learn.internal.numeric.KeySort;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;

/** Rows that are joined into sets, each named by its first row (union-find with path halving). */
public final class DisjointSets {
    private final int[] parents;

    public DisjointSets(int size) {
        parents = IntStream.range(0, size).toArray();
    }

    /** Joins those of the listed rows that have the same key. */
    public DisjointSets join(int[] rows, IntUnaryOperator key) {
        int[] sorted = KeySort.sorted(rows, key::applyAsInt);
        for (int i = 1; i < sorted.length; i++) {
            if (key.applyAsInt(sorted[i]) == key.applyAsInt(sorted[i - 1])) {
                int one = find(sorted[i]);
                int other = find(sorted[i - 1]);
                parents[Math.max(one, other)] = Math.min(one, other);
            }
        }
        return this;
    }

    /** The set of each row. */
    public int[] toArray() {
        return IntStream.range(0, parents.length).map(this::find).toArray();
    }

    private int find(int row) {
        while (parents[row] != row) {
            parents[row] = parents[parents[row]];
            row = parents[row];
        }
        return row;
    }
}
