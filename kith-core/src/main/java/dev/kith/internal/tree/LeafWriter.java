package dev.kith.internal.tree;

import dev.kith.internal.kernel.ColumnKernel;
import dev.kith.internal.kernel.SelectKernel;
import dev.kith.internal.store.Rows;
import java.util.List;

/** Copies a leaf's points into their columns, while they are still in the cache. Not thread-safe. */
final class LeafWriter {
    private final RowPermutation order;
    private final Rows places;
    private final List<Rows> blocks;
    private final double[] values = new double[2 * ColumnKernel.POINTS];

    /** The blocks get the same points, each in its own encoding. */
    LeafWriter(RowPermutation order, Rows places, List<Rows> blocks) {
        this.order = order;
        this.places = places;
        this.blocks = blocks;
    }

    /** Also gives the leaf its box: the low and the high of each axis in turn, and then {@link KdTree#smallest}. */
    void write(SplitNode leaf) {
        double[] box = new double[2 * places.dimensions() + 1];
        // Sizes are compared as bits. Taking 1 from them and dropping the sign turns 0 into the largest.
        long smallest = Double.doubleToRawLongBits(Double.POSITIVE_INFINITY);
        for (int axis = 0; axis < places.dimensions(); axis++) {
            long low = Long.MAX_VALUE;
            long high = Long.MIN_VALUE;
            for (int done = 0; done < leaf.size(); done += values.length) {
                int count = Math.min(values.length, leaf.size() - done);
                places.gather(order.rows, leaf.from + done, count, axis, values);
                for (Rows block : blocks) {
                    block.encoding()
                            .setAll(
                                    block.data(),
                                    KdLeaves.offset(block, leaf.from, leaf.size(), done, axis),
                                    values,
                                    count);
                }
                for (int i = 0; i < count; i++) {
                    long sortable = SelectKernel.sortable(values[i]);
                    low = Math.min(low, sortable);
                    high = Math.max(high, sortable);
                    smallest = Math.min(smallest, (Double.doubleToRawLongBits(values[i]) - 1) & Long.MAX_VALUE);
                }
            }
            box[2 * axis] = SelectKernel.fromSortable(low);
            box[2 * axis + 1] = SelectKernel.fromSortable(high);
        }
        box[box.length - 1] = Double.longBitsToDouble(smallest);
        leaf.box = box;
    }
}
