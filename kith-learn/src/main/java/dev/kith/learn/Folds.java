package dev.kith.learn;

import dev.kith.internal.exec.Workers;
import dev.kith.learn.internal.split.RowPlan;
import dev.kith.learn.internal.train.FoldRule;

/**
 * How rows are dealt into folds. A dataset's groups stay whole, and so do the copies of a row; each class is spread
 * evenly. A dataset with times is cut into periods instead, each predicted from those before it. There are never more
 * folds than rows, groups or times.
 */
public final class Folds {
    private static final int EACH = Integer.MAX_VALUE;

    private final FoldRule rule;

    private Folds(FoldRule rule) {
        this.rule = rule;
    }

    /**
     * This many folds, shuffled by the learner's seed and by what the rows hold, whatever their order.
     *
     * @throws IllegalArgumentException for fewer than 2
     */
    public static Folds of(int count) {
        if (count < 2) {
            throw new IllegalArgumentException("validation needs at least 2 folds, not " + count);
        }
        return new Folds(new FoldRule(count, true, true, true));
    }

    /** A fold for each row, or for each group if there are groups. */
    public static Folds leaveOneOut() {
        return of(EACH);
    }

    /** Deals the rows in their order, as scikit-learn's StratifiedKFold, KFold and GroupKFold do. */
    public Folds unshuffled() {
        return new Folds(new FoldRule(rule.count(), false, rule.stratified(), rule.keepsCopies()));
    }

    /** Deals the rows without regard to their classes. */
    public Folds unstratified() {
        return new Folds(new FoldRule(rule.count(), rule.shuffled(), false, rule.keepsCopies()));
    }

    /** Lets copies of a row fall into different folds, as is right if new rows will be such copies too. */
    public Folds splittingCopies() {
        return new Folds(new FoldRule(rule.count(), rule.shuffled(), rule.stratified(), false));
    }

    /** The fold of each row, from 0, or -1 for a row that is in none. */
    public int[] assign(Dataset data, long seed) {
        int[] usable = data.usableRows();
        return new RowPlan(data, usable, rule, usable.length, seed, Workers.ONE)
                .deal(rule)
                .foldOfRow();
    }

    FoldRule rule() {
        return rule;
    }
}
