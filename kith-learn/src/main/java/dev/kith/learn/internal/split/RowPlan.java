package dev.kith.learn.internal.split;

import dev.kith.internal.exec.Workers;
import dev.kith.learn.Dataset;
import dev.kith.learn.internal.numeric.DuplicateRows;
import dev.kith.learn.internal.numeric.KeySort;
import dev.kith.learn.internal.numeric.RandomDraws;
import dev.kith.learn.internal.train.FoldRule;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The order in which a dataset's usable rows are sampled, dealt and fitted. Unless the folds are unshuffled, it depends
 * on what the rows hold and not on where they stand, so no result changes when a file is sorted.
 */
public final class RowPlan {
    /** With this many rows, the standard error of an accuracy is at most 0.007. */
    private static final int MAX_HELD_OUT = 5_000;

    /** A sample takes whole groups only if it has room for this many of the largest. */
    private static final int MIN_GROUPS_IN_SAMPLE = 20;

    private final Dataset data;
    private final int[] order;
    private final int[] sample;
    private final int copies;

    /** For each row, a row that stands for its group; null if each row is its own. */
    private final int @Nullable [] groups;

    /** Where the rows that are held out start in {@link #order}, which is its end if there are none. */
    private final int heldFrom;

    public RowPlan(Dataset data, int[] usable, FoldRule rule, int sampleSize, long seed, Workers workers) {
        RowIdentity identity = RowIdentity.of(data.inputs(), workers);
        int[] shuffled = identity.shuffled(data, usable, seed);
        this.data = data;
        this.copies = rule.keepsCopies() && !data.isTimed() ? CopyRule.count(data, shuffled, identity.firstCopy()) : 0;
        this.groups = data.isGrouped() || copies > 0 ? groups(usable, identity) : null;
        if (data.isTimed()) {
            order = KeySort.byValue(shuffled, data::time);
            sample = Arrays.copyOfRange(order, order.length - sampleSize, order.length);
            heldFrom = order.length;
        } else if (!rule.shuffled()) {
            order = usable;
            sample = RandomDraws.sample(usable, sampleSize, seed);
            heldFrom = order.length;
        } else {
            boolean wholeGroups = groups == null || largestGroup(groups, usable) <= sampleSize / MIN_GROUPS_IN_SAMPLE;
            order = groups != null && wholeGroups ? byGroup(groups, shuffled, seed) : shuffled;
            sample = Arrays.copyOf(order, wholeGroups ? groupEnd(sampleSize) : sampleSize);
            boolean holdsOut = wholeGroups && order.length - sample.length >= sample.length / 2.0;
            heldFrom = holdsOut
                    ? groupEnd(Math.max(sample.length, order.length - Math.min(sample.length, MAX_HELD_OUT)))
                    : order.length;
        }
    }

    /** All usable rows. */
    public int[] order() {
        return order;
    }

    /** The rows to validate on: all, or random ones, or the latest. */
    public int[] sample() {
        return sample;
    }

    /** The number of rows that are copies of another, and stay in its fold. */
    public int copies() {
        return copies;
    }

    /** Rows outside the sample that nothing ties to the others, and so are a free test set. There may be none. */
    public int[] heldOut() {
        return Arrays.copyOfRange(order, heldFrom, order.length);
    }

    public int[] notHeldOut() {
        return Arrays.copyOf(order, heldFrom);
    }

    /** The group of a row, with its copies. */
    public int group(int row) {
        return groups == null ? row : groups[row];
    }

    /** The sample, dealt into folds. */
    public FoldAssignment deal(FoldRule rule) {
        FoldDealer dealer = new FoldDealer(data, rule, sample);
        return data.isTimed() ? dealer.byTime() : groups != null ? dealer.byGroups(groups) : dealer.byRows();
    }

    private int[] groups(int[] usable, RowIdentity identity) {
        DisjointSets sets = new DisjointSets(data.size()).join(usable, data::group);
        return (copies > 0 ? sets.join(usable, row -> identity.firstCopy()[row]) : sets).toArray();
    }

    private static int largestGroup(int[] groups, int[] rows) {
        int[] sizes = new int[groups.length];
        return IntStream.of(rows).map(row -> ++sizes[groups[row]]).max().orElse(0);
    }

    /** Brings each group's rows together. A hash of its first place orders the groups, which favours no size. */
    private static int[] byGroup(int[] groups, int[] shuffled, long seed) {
        int[] firstPlace = new int[groups.length];
        for (int i = shuffled.length - 1; i >= 0; i--) {
            firstPlace[groups[shuffled[i]]] = i;
        }
        return KeySort.sorted(shuffled, row -> DuplicateRows.mix(seed, firstPlace[groups[row]]));
    }

    /** The first place, from this one on, that does not cut a group. */
    private int groupEnd(int place) {
        while (groups != null && place < order.length && groups[order[place]] == groups[order[place - 1]]) {
            place++;
        }
        return place;
    }
}
