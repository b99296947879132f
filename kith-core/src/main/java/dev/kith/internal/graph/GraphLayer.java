package dev.kith.internal.graph;

import dev.kith.internal.kernel.Layouts;
import dev.kith.internal.store.Memory;
import java.lang.foreign.MemorySegment;
import java.util.BitSet;

/** The edges among the first {@code size} nodes: for each, {@code degree} slots of which the unused ones come last and hold -1. */
record GraphLayer(int size, int degree, MemorySegment slots) {
    static GraphLayer empty(int size, int degree) {
        return new GraphLayer(
                size,
                degree,
                Memory.allocate((long) size * degree * Integer.BYTES).fill((byte) -1));
    }

    /** The most edges that pruning may leave. One slot is kept for {@link #connect}. */
    int room() {
        return degree - 1;
    }

    int get(int node, int slot) {
        return slots.getAtIndex(Layouts.INT, (long) node * degree + slot);
    }

    void set(int node, int slot, int target) {
        slots.setAtIndex(Layouts.INT, (long) node * degree + slot, target);
    }

    /** Copies a node's neighbours to {@code into} from {@code at} on, and returns where they end. */
    int read(int node, int[] into, int at) {
        MemorySegment.copy(slots, Layouts.INT, (long) node * degree * Integer.BYTES, into, at, degree);
        int unused = 0;
        for (int slot = at; slot < at + degree; slot++) {
            unused += into[slot] >>> 31;
        }
        return at + degree - unused;
    }

    void write(int node, int[] neighbours, int count) {
        for (int slot = 0; slot < degree; slot++) {
            set(node, slot, slot < count ? neighbours[slot] : -1);
        }
    }

    /**
     * Makes every node reachable from node 0. Pruning can leave a node with no edge into it, and copies of one row link
     * only to each other. A stranded node gets an edge from its nearest reachable neighbour that has a slot free, or
     * else from the node that was stranded before it, whose spare slot cannot have been used.
     */
    void connect() {
        BitSet reached = new BitSet(size);
        int[] stack = new int[size];
        int[] near = new int[degree + 1];
        int previous = 0;
        for (int node = 0; node < size; node = reached.nextClearBit(node)) {
            if (node > 0) {
                int source = previous;
                for (int i = read(node, near, 0) - 1; i >= 0; i--) {
                    source = reached.get(near[i]) && get(near[i], degree - 1) < 0 ? near[i] : source;
                }
                int count = read(source, near, 0);
                near[count] = node;
                write(source, near, count + 1);
            }
            previous = node;
            reached.set(node);
            stack[0] = node;
            for (int top = 1; top > 0; ) {
                for (int i = read(stack[--top], near, 0) - 1; i >= 0; i--) {
                    if (!reached.get(near[i])) {
                        reached.set(near[i]);
                        stack[top++] = near[i];
                    }
                }
            }
        }
    }
}
