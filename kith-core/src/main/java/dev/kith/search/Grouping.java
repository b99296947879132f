package dev.kith.search;

/**
 * Items sorted into numbered groups, in their own order within each.
 *
 * @param starts where each group starts in {@code items}, and then the number of items
 */
public record Grouping(int[] starts, int[] items) {
    /** Groups the items from 0 up to {@code count}. An item of a negative group is left out. */
    public static Grouping of(int[] groupOfItem, int count, int groups) {
        int[] starts = new int[groups + 1];
        for (int item = 0; item < count; item++) {
            if (groupOfItem[item] >= 0) {
                starts[groupOfItem[item] + 1]++;
            }
        }
        for (int group = 0; group < groups; group++) {
            starts[group + 1] += starts[group];
        }
        int[] next = starts.clone();
        int[] items = new int[starts[groups]];
        for (int item = 0; item < count; item++) {
            if (groupOfItem[item] >= 0) {
                items[next[groupOfItem[item]]++] = item;
            }
        }
        return new Grouping(starts, items);
    }

    /** Where each item stands in an order of all items. */
    public static int[] inverse(int[] order) {
        int[] inverse = new int[order.length];
        for (int i = 0; i < order.length; i++) {
            inverse[order[i]] = i;
        }
        return inverse;
    }

    public int size(int group) {
        return starts[group + 1] - starts[group];
    }
}
