package dev.kith.learn.internal.split;

import dev.kith.learn.internal.train.FoldRule;
import java.util.Arrays;
import java.util.function.IntPredicate;

/**
 * Rows of a dataset dealt into {@code count} folds.
 *
 * @param isForward whether a fold is predicted from the earlier folds alone; the rows before the first have the fold -1
 * @param unit what was dealt, for a message
 */
public record FoldAssignment(int[] rows, int[] foldOfRow, int count, boolean isForward, String unit) {
    /** The parts in which rows are scored if their folds are too small for it. */
    public static final int BATCHES = 5;

    private static final int MAX_SCORED_FOLDS = 100;

    /** The rows of the folds that pass a test. */
    public int[] rows(IntPredicate folds) {
        return Arrays.stream(rows).filter(row -> folds.test(foldOfRow[row])).toArray();
    }

    public int[] held(int fold) {
        return rows(other -> other == fold);
    }

    /** The rows that a fold is predicted from. */
    public int[] training(int fold) {
        return rows(other -> isForward ? other < fold : other != fold);
    }

    /** Whether there are at least so many folds, counting the rows before the first. */
    public boolean has(int fewest) {
        return portions() >= fewest;
    }

    /** Refuses data that did not fill enough folds. */
    public void require(int fewest, String purpose) {
        if (!has(fewest)) {
            throw new IllegalArgumentException(
                    purpose + " needs at least " + fewest + " " + unit + ", not " + portions());
        }
    }

    /** Whether the folds are too small to score one by one: R² means nothing on a single row. */
    public boolean isPooled() {
        int[] sizes = new int[count + 1];
        Arrays.stream(rows).forEach(row -> sizes[foldOfRow[row] + 1]++);
        return count > MAX_SCORED_FOLDS || Arrays.stream(sizes).skip(1).anyMatch(size -> size < 2);
    }

    /** The number of parts that are scored apart. A fold belongs to the part {@code fold % parts}. */
    public int scoredParts() {
        return isPooled() && count > FoldRule.MAX_NESTED ? BATCHES : count;
    }

    private int portions() {
        return isForward ? count + 1 : count;
    }
}
