package dev.kith.learn;

import dev.kith.learn.internal.numeric.RandomDraws;
import dev.kith.learn.internal.validate.FoldAssignment;
import java.util.Arrays;
import java.util.Comparator;
import java.util.PriorityQueue;
import java.util.stream.IntStream;

/**
 * How rows are dealt into folds. A dataset's groups stay whole; without groups, each class is spread evenly. There are
 * never more folds than rows or groups.
 */
public final class Folds {
    private static final int EACH = Integer.MAX_VALUE;

    private final int count;
    private final boolean shuffled;
    private final boolean stratified;

    private Folds(int count, boolean shuffled, boolean stratified) {
        this.count = count;
        this.shuffled = shuffled;
        this.stratified = stratified;
    }

    /** This many folds, shuffled by the learner's seed. */
    public static Folds of(int count) {
        if (count < 2) {
            throw new IllegalArgumentException("validation needs at least 2 folds, not " + count);
        }
        return new Folds(count, true, true);
    }

    /** A fold for each row, or for each group if there are groups. */
    public static Folds leaveOneOut() {
        return of(EACH);
    }

    /** Deals the rows in their order, as scikit-learn's StratifiedKFold, KFold and GroupKFold do. */
    public Folds unshuffled() {
        return new Folds(count, false, stratified);
    }

    /** Deals the rows without regard to their classes. */
    public Folds unstratified() {
        return new Folds(count, shuffled, false);
    }

    /** The fold of each row, from 0, or -1 for a row that is left out. */
    public int[] assign(Dataset data, long seed) {
        return partition(data, data.usableRows(), seed).foldOfRow();
    }

    boolean isShuffled() {
        return shuffled;
    }

    /** The folds of a nested validation, which needs three, and whose cost grows with the square of their number. */
    Folds forNesting() {
        return count >= 3 && count <= 10 ? this : new Folds(5, shuffled, stratified);
    }

    FoldAssignment partition(Dataset data, int[] rows, long seed) {
        int[] foldOfRow = new int[data.size()];
        Arrays.fill(foldOfRow, -1);
        int dealt = data.isGrouped()
                ? dealGroups(data, rows, seed, foldOfRow)
                : dealRows(data.targets(), shuffled ? RandomDraws.shuffled(rows, seed) : rows, foldOfRow);
        return new FoldAssignment(rows, foldOfRow, dealt);
    }

    /**
     * Lining the rows up by class and dealing them round gives each class its share of each fold. The class's rows
     * then fill those shares in order. Classes line up as they first appear, so their names change nothing.
     */
    private int dealRows(Targets targets, int[] order, int[] foldOfRow) {
        int folds = Math.min(count, order.length);
        int[] strata = stratified && targets instanceof Labels<?> labels
                ? Arrays.stream(order).map(labels::code).toArray()
                : new int[order.length];
        int[] sizes = new int[Arrays.stream(strata).max().orElse(0) + 1];
        Arrays.stream(strata).forEach(stratum -> sizes[stratum]++);
        int[] next = new int[sizes.length];
        Arrays.fill(next, -1);
        int[] shares =
                IntStream.range(0, order.length).map(place -> place % folds).toArray();
        for (int i = 0, lined = 0; i < order.length; i++) {
            int stratum = strata[i];
            if (next[stratum] < 0) {
                next[stratum] = lined;
                lined += sizes[stratum];
                Arrays.sort(shares, next[stratum], lined);
            }
            foldOfRow[order[i]] = shares[next[stratum]++];
        }
        return folds;
    }

    /** Gives each group, the largest first, to the fold that has the fewest rows so far. */
    private int dealGroups(Dataset data, int[] rows, long seed, int[] foldOfRow) {
        int[] names = Arrays.stream(rows).map(data::group).distinct().sorted().toArray();
        int[] sizes = new int[names.length];
        Arrays.stream(rows).forEach(row -> sizes[Arrays.binarySearch(names, data.group(row))]++);
        int[] order =
                IntStream.range(0, names.length).map(i -> names.length - 1 - i).toArray();
        int[] loads = new int[Math.min(count, names.length)];
        PriorityQueue<Integer> lightest = new PriorityQueue<>(
                Comparator.<Integer>comparingInt(fold -> loads[fold]).thenComparing(Comparator.naturalOrder()));
        IntStream.range(0, loads.length).forEach(lightest::add);
        int[] foldOfGroup = new int[names.length];
        for (int group : Arrays.stream(shuffled ? RandomDraws.shuffled(order, seed) : order)
                .boxed()
                .sorted(Comparator.comparingInt(each -> -sizes[each]))
                .toList()) {
            int fold = lightest.remove();
            foldOfGroup[group] = fold;
            loads[fold] += sizes[group];
            lightest.add(fold);
        }
        Arrays.stream(rows).forEach(row -> foldOfRow[row] = foldOfGroup[Arrays.binarySearch(names, data.group(row))]);
        return loads.length;
    }
}
