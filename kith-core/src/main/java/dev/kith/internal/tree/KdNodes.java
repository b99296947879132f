package dev.kith.internal.tree;

import static dev.kith.internal.kernel.ColumnKernel.BOXES;

import dev.kith.internal.kernel.Layouts;
import dev.kith.internal.kernel.RowEncoding;
import dev.kith.internal.store.Memory;
import java.lang.foreign.MemorySegment;

/**
 * The inner nodes of a KD-tree. A node holds the tight boxes of up to 16 children, as the 16 lows and
 * 16 highs of each axis, and then a link to each child. Unused lanes repeat the first box.
 *
 * <p>A link has a leaf's first position in its low half and the leaf's size in its high half. For an inner node the low
 * half is its number, and the high half is minus its number of children.
 */
record KdNodes(MemorySegment data, RowEncoding encoding, int dimensions, long root) {
    static MemorySegment allocate(int count, RowEncoding encoding, int dimensions) {
        return Memory.allocate(count * nodeBytes(encoding, dimensions));
    }

    static long link(int target, int size) {
        return (long) size << Integer.SIZE | target;
    }

    static int target(long link) {
        return (int) link;
    }

    /** The size of a leaf, or minus the number of a node's children. */
    static int size(long link) {
        return (int) (link >> Integer.SIZE);
    }

    private static long nodeBytes(RowEncoding encoding, int dimensions) {
        return BOXES * (2L * dimensions * encoding.bytes() + Long.BYTES);
    }

    long nodeBytes() {
        return nodeBytes(encoding, dimensions);
    }

    long child(int node, int lane) {
        return data.get(Layouts.LONG, linkOffset(node, lane));
    }

    double low(int node, int lane, int axis) {
        return encoding.get(data, boxOffset(node, lane, 2 * axis));
    }

    double high(int node, int lane, int axis) {
        return encoding.get(data, boxOffset(node, lane, 2 * axis + 1));
    }

    /** @param box the low and the high of each axis in turn */
    void set(int node, int lane, double[] box, long link) {
        for (int side = 0; side < 2 * dimensions; side++) {
            encoding.set(data, boxOffset(node, lane, side), box[side]);
        }
        data.set(Layouts.LONG, linkOffset(node, lane), link);
    }

    private long boxOffset(int node, int lane, int side) {
        return node * nodeBytes() + ((long) side * BOXES + lane) * encoding.bytes();
    }

    private long linkOffset(int node, int lane) {
        return (node + 1) * nodeBytes() - (long) (BOXES - lane) * Long.BYTES;
    }
}
