package dev.kith.learn.internal.validate;

import dev.kith.learn.Dataset;
import java.util.Arrays;
import java.util.function.IntPredicate;

/** Rows of a dataset, in ascending order, dealt into {@code count} folds. */
public record FoldAssignment(int[] rows, int[] foldOfRow, int count) {
    private static final int MAX_SCORED_FOLDS = 100;
    private static final int BATCHES = 5;

    /** The rows of the folds that pass a test. */
    public int[] rows(IntPredicate folds) {
        return Arrays.stream(rows).filter(row -> folds.test(foldOfRow[row])).toArray();
    }

    /** Refuses data that did not fill enough folds. */
    public void require(Dataset data, int fewest, String purpose) {
        if (count < fewest) {
            throw new IllegalArgumentException(purpose + " needs at least " + fewest
                    + (data.isGrouped() ? " groups" : " rows") + ", not " + count);
        }
    }

    /** Whether the folds are too small to score one by one: R² means nothing on a single row. */
    boolean isPooled() {
        int[] sizes = new int[count];
        Arrays.stream(rows).forEach(row -> sizes[foldOfRow[row]]++);
        return count > MAX_SCORED_FOLDS || Arrays.stream(sizes).anyMatch(size -> size < 2);
    }

    /** The number of parts that are scored apart. A fold belongs to the part {@code fold % parts}. */
    int parts() {
        return isPooled() ? Math.min(count, BATCHES) : count;
    }
}
