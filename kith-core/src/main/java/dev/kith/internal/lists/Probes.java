package dev.kith.internal.lists;

import dev.kith.internal.linalg.Grouping;
import java.util.Arrays;
import java.util.function.IntPredicate;

/** Pairs of a list and a query that may probe it, each with its {@link ProbeRule#excess}. */
final class Probes {
    /** Up to this many bits of probes are sorted by comparison. The number of a list takes at most 16 more. */
    private static final int POSITION_BITS = 8;

    int[] lists = new int[Long.SIZE];
    int[] queries = new int[lists.length];
    float[] excesses = new float[lists.length];
    int size;

    private int[] order = new int[0];

    void clear() {
        size = 0;
    }

    void add(int list, int query, float excess) {
        if (size == lists.length) {
            lists = Arrays.copyOf(lists, 2 * size);
            queries = Arrays.copyOf(queries, 2 * size);
            excesses = Arrays.copyOf(excesses, 2 * size);
        }
        lists[size] = list;
        queries[size] = query;
        excesses[size++] = excess;
    }

    /** Where a query's probes end, if they start at {@code from}. */
    int endOf(int query, int from) {
        int end = from;
        while (end < size && queries[end] == query) {
            end++;
        }
        return end;
    }

    /** Keeps the probes whose numbers pass a test. */
    void retain(IntPredicate test) {
        int kept = 0;
        for (int i = 0; i < size; i++) {
            int passes = test.test(i) ? 1 : 0;
            lists[kept] = lists[i];
            queries[kept] = queries[i];
            excesses[kept] = excesses[i];
            kept += passes;
        }
        size = kept;
    }

    /** The probes in the order of their lists, in an array that the next call reuses. */
    int[] byList(int listCount) {
        if (order.length < size) {
            order = new int[lists.length];
        }
        if (size > 1 << POSITION_BITS) {
            return Grouping.of(lists, size, listCount, order).items();
        }
        // A few probes are not worth a pass over all lists.
        for (int i = 0; i < size; i++) {
            order[i] = (lists[i] << POSITION_BITS) | i;
        }
        Arrays.sort(order, 0, size);
        for (int i = 0; i < size; i++) {
            order[i] &= (1 << POSITION_BITS) - 1;
        }
        return order;
    }
}
