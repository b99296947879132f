package dev.kith.learn.internal.split;

import dev.kith.learn.Dataset;
import dev.kith.learn.Inputs;
import dev.kith.learn.internal.numeric.RandomDraws;
import java.util.Arrays;
import java.util.stream.IntStream;

/**
 * Tells copies of a row, as oversampling or a careless join makes them, from rows that are equal by chance. Equal rows
 * are copies if they nearly always share their target, and the columns allow far more rows than the table has.
 */
final class CopyRule {
    /** With fewer distinct rows, the columns' values cannot be counted. */
    private static final int MIN_DISTINCT_ROWS = 20;

    /** The most chance twins that independent columns may give a row. */
    private static final double MAX_CHANCE_TWINS = 0.02;

    /** The most of the disagreement between any two rows' targets that copies may show. */
    private static final double MAX_DISAGREEMENT = 0.25;

    private static final int MAX_SAMPLE = 4_096;

    private CopyRule() {}

    /** The number of rows that are copies of another. It is 0 if equal rows are chance. */
    static int count(Dataset data, int[] rows, int[] firstCopy) {
        int[] witnesses = new int[firstCopy.length];
        Arrays.fill(witnesses, -1);
        int copies = 0;
        int conflicts = 0;
        int strangers = 0;
        for (int i = 0; i < rows.length; i++) {
            int witness = witnesses[firstCopy[rows[i]]];
            if (witness < 0) {
                witnesses[firstCopy[rows[i]]] = rows[i];
            } else {
                copies++;
                conflicts += differ(data, witness, rows[i]);
            }
            strangers += differ(data, rows[i], rows[(i + rows.length / 2) % rows.length]);
        }
        if (copies == 0
                || rows.length - copies < MIN_DISTINCT_ROWS
                || conflicts > MAX_DISAGREEMENT * copies * strangers / rows.length) {
            return 0;
        }
        int[] distinct = IntStream.of(rows)
                .filter(row -> witnesses[firstCopy[row]] == row)
                .toArray();
        return chanceTwins(data.inputs(), distinct) <= MAX_CHANCE_TWINS ? copies : 0;
    }

    private static int differ(Dataset data, int one, int other) {
        return RowIdentity.target(data.targets(), one) == RowIdentity.target(data.targets(), other) ? 0 : 1;
    }

    /** The rows that would equal a given one if the columns were independent. */
    private static double chanceTwins(Inputs inputs, int[] distinct) {
        int[] some = RandomDraws.sample(distinct, MAX_SAMPLE, 0);
        int numbers = inputs.numberNames().size();
        double twins = distinct.length;
        double[] values = new double[some.length];
        for (int column = 0; column < inputs.columns() && twins > MAX_CHANCE_TWINS; column++) {
            for (int i = 0; i < some.length; i++) {
                values[i] = column < numbers
                        ? inputs.numbers().orElseThrow().get(some[i], column)
                        : inputs.text(column - numbers).code(some[i]);
            }
            twins *= chanceOfEquality(values);
        }
        return twins;
    }

    /** The chance that two draws from some values are equal. It sorts them. */
    private static double chanceOfEquality(double[] values) {
        Arrays.sort(values);
        double pairs = 0;
        for (int start = 0, end = 1; end <= values.length; end++) {
            if (end == values.length || Double.compare(values[end], values[start]) != 0) {
                pairs += (double) (end - start) * (end - start);
                start = end;
            }
        }
        return pairs / values.length / values.length;
    }
}
