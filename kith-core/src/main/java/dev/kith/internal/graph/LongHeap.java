package dev.kith.internal.graph;

import java.util.Arrays;

/** A binary min-heap that grows as needed. */
final class LongHeap {
    private long[] values = new long[0];
    private int size;

    void clear() {
        size = 0;
    }

    boolean isEmpty() {
        return size == 0;
    }

    long peek() {
        return values[0];
    }

    void add(long value) {
        if (size == values.length) {
            values = Arrays.copyOf(values, 2 * size + 1);
        }
        rise(size++, value);
    }

    /** The hole sinks to a leaf and the last value rises from there, which spares an unpredictable branch a level. */
    long poll() {
        long least = values[0];
        long last = values[--size];
        int hole = 0;
        for (int child = 1; child < size; child = 2 * hole + 1) {
            child += child + 1 < size && values[child + 1] < values[child] ? 1 : 0;
            values[hole] = values[child];
            hole = child;
        }
        rise(hole, last);
        return least;
    }

    private void rise(int place, long value) {
        for (; place > 0 && value < values[(place - 1) / 2]; place = (place - 1) / 2) {
            values[place] = values[(place - 1) / 2];
        }
        values[place] = value;
    }
}
