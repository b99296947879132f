package dev.kith.internal.linalg;

import dev.kith.internal.exec.Workers;

/**
 * Items sorted into numbered groups, in their own order within each.
 *
 * @param starts where each group starts in {@code items}, and then the number of items
 */
public record Grouping(int[] starts, int[] items) {
    private static final int MIN_ITEMS_PER_PART = 1 << 14;

    /** Groups the items from 0 up to {@code count}. */
    public static Grouping of(int[] groupOfItem, int count, int groups) {
        return of(groupOfItem, count, groups, new int[count]);
    }

    /** The same, with the array for the items. */
    public static Grouping of(int[] groupOfItem, int count, int groups, int[] items) {
        int[] starts = new int[groups + 1];
        for (int item = 0; item < count; item++) {
            starts[groupOfItem[item] + 1]++;
        }
        for (int group = 0; group < groups; group++) {
            starts[group + 1] += starts[group];
        }
        int[] next = starts.clone();

        for (int item = 0; item < count; item++) {
            items[next[groupOfItem[item]]++] = item;
        }
        return new Grouping(starts, items);
    }

    /** The same for all the items, on several threads. Each counts and then places a range of them. */
    public static Grouping of(int[] groupOfItem, int groups, int[] items, Workers workers) {
        int count = groupOfItem.length;
        int parts = Math.clamp(count / Math.max(MIN_ITEMS_PER_PART, groups), 1, workers.threads());
        int chunk = Math.max(1, Math.ceilDiv(count, parts));
        int[][] next = new int[parts][groups];
        workers.silent().run("grouping", count, chunk, () -> (from, to) -> {
            int[] sizes = next[from / chunk];
            for (int item = from; item < to; item++) {
                sizes[groupOfItem[item]]++;
            }
        });
        int[] starts = new int[groups + 1];
        for (int group = 0, placed = 0; group < groups; starts[++group] = placed) {
            for (int[] part : next) {
                int size = part[group];
                part[group] = placed;
                placed += size;
            }
        }
        workers.silent().run("grouping", count, chunk, () -> (from, to) -> {
            int[] places = next[from / chunk];
            for (int item = from; item < to; item++) {
                items[places[groupOfItem[item]]++] = item;
            }
        });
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

    /** The group that holds a position, given where each starts. */
    public static int groupAt(int[] starts, int position) {
        int low = 0;
        int high = starts.length - 1;
        while (high - low > 1) {
            int middle = (low + high) >>> 1;
            if (starts[middle] <= position) {
                low = middle;
            } else {
                high = middle;
            }
        }
        return low;
    }

    public int count() {
        return starts.length - 1;
    }

    public int size(int group) {
        return starts[group + 1] - starts[group];
    }

    /** Where each group starts if all fill whole blocks of a size, and then the number of blocks. */
    public int[] firstBlocks(int blockSize) {
        int[] first = new int[starts.length];
        for (int group = 0; group + 1 < first.length; group++) {
            first[group + 1] = first[group] + Math.ceilDiv(size(group), blockSize);
        }
        return first;
    }
}
