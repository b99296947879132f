package dev.kith.learn.table;

import dev.kith.io.Column;
import dev.kith.learn.Inputs;
import dev.kith.learn.internal.numeric.Quantiles;
import java.util.Arrays;
import java.util.IntSummaryStatistics;

/** Guesses whether a column is a class or a quantity. Only whole numbers that repeat leave a doubt. */
final class TaskRule {
    /** Up to this many whole values are classes, whatever the features say. */
    private static final int FEW_VALUES = 10;

    /** Up to this many are classes where the features say nothing. */
    private static final int SOME_VALUES = 20;

    /** More values than this are classes only if they count up from 0 or 1. */
    private static final int MAX_ARBITRARY_CODES = 1_000;

    private static final int MIN_ROWS_OF_MANY_CLASSES = 5;

    /** A quantity's rarest values are far rarer than its commonest, unlike the classes of a labelled collection. */
    private static final int MAX_IMBALANCE = 4;

    /** A task, and whether the other would have been reasonable too. */
    record Guess(Task task, boolean isDoubtful) {}

    private TaskRule() {}

    /** {@code rows} has one row of each group, so that a repeated row is no evidence. */
    static Guess guess(Column target, Inputs inputs, int[] rows) {
        if (target.kind() == Column.Kind.TEXT || target.holdsCodes()) {
            return new Guess(Task.CLASSIFY, false);
        }
        double[] numbers = target.numbers();
        double[] values = Quantiles.sortedPresent(numbers);
        if (values.length == 0
                || target.kind() == Column.Kind.DATE
                || Arrays.stream(values).anyMatch(value -> value % 1 != 0)) {
            return new Guess(Task.REGRESS, false);
        }
        IntSummaryStatistics sizes = new IntSummaryStatistics();
        for (int start = 0, end = 1; end <= values.length; end++) {
            if (end == values.length || values[end] != values[start]) {
                sizes.accept(end - start);
                start = end;
            }
        }
        long distinct = sizes.getCount();
        double first = values[0];
        double last = values[values.length - 1];
        boolean signs = distinct == 2 && first == -1 && last == 1;
        boolean codes = signs || ((first == 0 || first == 1) && last - first == distinct - 1.0);
        boolean repeats = 2 * distinct <= values.length;
        boolean looksLikeClasses = distinct <= SOME_VALUES
                ? codes || repeats
                : codes && sizes.getMin() >= Math.max(MIN_ROWS_OF_MANY_CLASSES, sizes.getMax() / MAX_IMBALANCE);
        Task byValues = looksLikeClasses ? Task.CLASSIFY : Task.REGRESS;
        Task task = distinct > FEW_VALUES && repeats && (codes || distinct <= MAX_ARBITRARY_CODES)
                ? ValueOrder.of(numbers, inputs, rows).orElse(byValues)
                : byValues;
        return new Guess(task, task == Task.CLASSIFY || repeats);
    }
}
