package dev.kith.learn.internal.split;

import dev.kith.learn.Dataset;
import dev.kith.learn.Labels;
import dev.kith.learn.internal.numeric.KeySort;
import dev.kith.learn.internal.train.FoldRule;
import java.util.Arrays;
import java.util.Comparator;
import java.util.PriorityQueue;
import java.util.stream.IntStream;

/** Deals rows into folds in the order in which they are given. */
final class FoldDealer {
    private final Dataset data;
    private final FoldRule rule;
    private final int[] rows;
    private final int[] foldOfRow;

    FoldDealer(Dataset data, FoldRule rule, int[] rows) {
        this.data = data;
        this.rule = rule;
        this.rows = rows;
        this.foldOfRow = new int[data.size()];
        Arrays.fill(foldOfRow, -1);
    }

    /**
     * Lining the rows up by class and dealing them round gives each class its share of each fold. The class's rows
     * then fill those shares in order. Classes line up as they first appear, so their names change nothing.
     */
    FoldAssignment byRows() {
        int folds = Math.min(rule.count(), rows.length);
        int[] strata =
                Arrays.stream(rows).map(row -> stratum(row, rule.stratified())).toArray();
        int[] sizes = new int[Arrays.stream(strata).max().orElse(0) + 1];
        Arrays.stream(strata).forEach(stratum -> sizes[stratum]++);
        int[] next = new int[sizes.length];
        Arrays.fill(next, -1);
        int[] shares =
                IntStream.range(0, rows.length).map(place -> place % folds).toArray();
        for (int i = 0, lined = 0; i < rows.length; i++) {
            int stratum = strata[i];
            if (next[stratum] < 0) {
                next[stratum] = lined;
                lined += sizes[stratum];
                Arrays.sort(shares, next[stratum], lined);
            }
            foldOfRow[rows[i]] = shares[next[stratum]++];
        }
        return new FoldAssignment(rows, foldOfRow, folds, false, "rows");
    }

    /**
     * Gives each group, the largest first, to the fold that has the fewest rows so far. Shuffled groups go class by
     * class, each by the class of its first row, which spreads the classes evenly.
     *
     * @param groups for each row of the dataset, a row that stands for its group
     */
    FoldAssignment byGroups(int[] groups) {
        int[] sizes = new int[groups.length];
        int[] leaders =
                Arrays.stream(rows).filter(row -> sizes[groups[row]]++ == 0).toArray();
        // Unshuffled groups of equal size go in descending order, as scikit-learn deals them.
        int[] order = rule.shuffled() ? leaders : KeySort.sorted(leaders, row -> -(long) data.group(row));
        order = KeySort.sorted(order, row -> stratum(row, rule.stratified() && rule.shuffled()));
        order = KeySort.sorted(order, row -> -sizes[groups[row]]);
        int[] loads = new int[Math.min(rule.count(), leaders.length)];
        PriorityQueue<Integer> lightest = new PriorityQueue<>(
                Comparator.<Integer>comparingInt(fold -> loads[fold]).thenComparing(Comparator.naturalOrder()));
        IntStream.range(0, loads.length).forEach(lightest::add);
        int[] foldOfGroup = new int[groups.length];
        for (int leader : order) {
            int fold = lightest.remove();
            foldOfGroup[groups[leader]] = fold;
            loads[fold] += sizes[groups[leader]];
            lightest.add(fold);
        }
        Arrays.stream(rows).forEach(row -> foldOfRow[row] = foldOfGroup[groups[row]]);
        return new FoldAssignment(rows, foldOfRow, loads.length, false, "groups");
    }

    /** Cuts rows in the order of time into one period more than there are folds. Equal times stay together. */
    FoldAssignment byTime() {
        int times = 1
                + (int) IntStream.range(1, rows.length).filter(this::startsTime).count();
        long periods = Math.min(rule.count() + 1L, times);
        int period = 0;
        for (int i = 0, timesLeft = times; i < rows.length; i++) {
            if (i > 0 && startsTime(i)) {
                timesLeft--;
                boolean isDue = i >= (period + 1) * (double) rows.length / periods || timesLeft < periods - period;
                period += isDue && period + 1 < periods ? 1 : 0;
            }
            foldOfRow[rows[i]] = period - 1;
        }
        return new FoldAssignment(rows, foldOfRow, period, true, "different times");
    }

    private boolean startsTime(int place) {
        return data.time(rows[place]) > data.time(rows[place - 1]);
    }

    private int stratum(int row, boolean stratified) {
        return stratified && data.targets() instanceof Labels<?> labels ? labels.code(row) : 0;
    }
}
