package dev.kith.internal.graph;

/** The best nodes that a search has expanded, sorted by key. Not thread-safe. */
final class NearestNodes {
    private long[] entries = new long[0];
    private int size;
    private int capacity;

    void reset(int capacity) {
        if (entries.length <= capacity) {
            entries = new long[capacity + 1];
        }
        this.capacity = capacity;
        size = 0;
    }

    /** Returns the node's rank, which is the capacity if it is not kept. */
    int add(float key, int node) {
        long entry = (long) Frontier.sortable(Float.floatToRawIntBits(key)) << Integer.SIZE | node;
        if (size == capacity && entry > entries[size - 1]) {
            return capacity;
        }
        int rank = size;
        for (; rank > 0 && entries[rank - 1] > entry; rank--) {
            entries[rank] = entries[rank - 1];
        }
        entries[rank] = entry;
        size = Math.min(capacity, size + 1);
        return rank;
    }

    int size() {
        return size;
    }

    boolean isFull() {
        return size == capacity;
    }

    int node(int rank) {
        return (int) entries[rank];
    }

    float key(int rank) {
        return Float.intBitsToFloat(Frontier.sortable((int) (entries[rank] >> Integer.SIZE)));
    }
}
