package dev.kith.cli.learn;

import dev.kith.io.Column;
import java.util.Arrays;
import java.util.IntSummaryStatistics;

/** Whether a target is a class or a quantity. */
enum Task {
    CLASSIFY,
    REGRESS;

    private static final int FEW_CLASSES = 20;
    private static final int MIN_ROWS_OF_MANY_CLASSES = 5;

    /** A quantity's rarest values are far rarer than its commonest, unlike the classes of a labelled collection. */
    private static final int MAX_IMBALANCE = 4;

    /** Text is classes. So are a few whole numbers that repeat, and the codes 0, 1, 2 and so on. */
    static Task guess(Column target) {
        if (target.kind() == Column.Kind.TEXT) {
            return CLASSIFY;
        }
        double[] values = Arrays.stream(target.numbers())
                .filter(value -> !Double.isNaN(value))
                .toArray();
        if (values.length == 0
                || target.kind() == Column.Kind.DATE
                || Arrays.stream(values).anyMatch(value -> value != Math.rint(value))) {
            return REGRESS;
        }
        Arrays.sort(values);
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
        boolean classes = distinct <= FEW_CLASSES
                ? codes || 2 * distinct <= values.length
                : codes && sizes.getMin() >= Math.max(MIN_ROWS_OF_MANY_CLASSES, sizes.getMax() / MAX_IMBALANCE);
        return classes ? CLASSIFY : REGRESS;
    }
}
