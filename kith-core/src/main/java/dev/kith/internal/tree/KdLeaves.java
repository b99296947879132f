package dev.kith.internal.tree;

import dev.kith.internal.collect.Collector;
import dev.kith.internal.kernel.ColumnKernel;
import dev.kith.internal.kernel.Layouts;
import dev.kith.internal.kernel.RowEncoding;
import dev.kith.internal.store.Rows;
import dev.kith.internal.store.Sections;
import java.lang.foreign.MemorySegment;
import org.jspecify.annotations.Nullable;

/**
 * The points of a KD-tree, leaf after leaf, and within a leaf column after column. A vector then holds one coordinate
 * of many points, so no lane is idle however few the dimensions.
 *
 * @param block the points, followed by spare rows that a kernel may read past the last leaf
 * @param floats the same as floats, where the block holds doubles that suit a {@link LeafFilter}
 * @param rowNumbers for each position, its row
 * @param starts the first position of each leaf, and then the number of rows
 */
record KdLeaves(
        Rows block, @Nullable Rows floats, MemorySegment rowNumbers, MemorySegment starts, RowPositions positions) {
    KdLeaves(Rows block, @Nullable Rows floats, MemorySegment rowNumbers, MemorySegment starts) {
        this(block, floats, rowNumbers, starts, new RowPositions(rowNumbers));
    }

    static Rows allocate(RowEncoding encoding, int size, int dimensions) {
        return Rows.allocate(encoding, size + Math.ceilDiv(ColumnKernel.POINTS, dimensions), dimensions);
    }

    static KdLeaves open(Sections sections) {
        Rows block = Rows.open(sections.under("leaves"));
        Rows floats = sections.has("floats")
                ? new Rows(sections.segment("floats"), RowEncoding.FLOAT, block.size(), block.dimensions())
                : null;
        return new KdLeaves(block, floats, sections.segment("order"), sections.segment("starts"));
    }

    void save(Sections sections) {
        block.save(sections.under("leaves"));
        sections.put("order", rowNumbers).put("starts", starts);
        if (floats != null) {
            sections.put("floats", floats.data());
        }
    }

    /** The byte offset of a coordinate of the leaf that holds {@code count} positions from {@code start}. */
    static long offset(Rows block, int start, int count, int index, int axis) {
        return start * block.rowBytes()
                + ((long) axis * count + index) * block.encoding().bytes();
    }

    int row(int position) {
        return rowNumbers.getAtIndex(Layouts.INT, position);
    }

    /** Those of the masked positions, from a first one on, whose rows pass the collector's filter. */
    long allowed(long mask, int firstPosition, Collector collector) {
        for (long rest = collector.request().filter() == null ? 0 : mask; rest != 0; rest &= rest - 1) {
            if (!collector.allows(row(firstPosition + Long.numberOfTrailingZeros(rest)))) {
                mask ^= Long.lowestOneBit(rest);
            }
        }
        return mask;
    }

    double get(int start, int count, int index, int axis) {
        return block.encoding().get(block.data(), offset(block, start, count, index, axis));
    }

    /** Reads the point at a position. */
    double[] read(int position, double[] point) {
        int low = 0;
        int high = leafCount();
        while (high - low > 1) {
            int middle = (low + high) >>> 1;
            if (start(middle) <= position) {
                low = middle;
            } else {
                high = middle;
            }
        }
        return read(low, position, point);
    }

    /** The points in the order of their rows. */
    Rows restore() {
        Rows rows = Rows.allocate(block.encoding(), start(leafCount()), block.dimensions());
        double[] point = new double[block.dimensions()];
        for (int leaf = 0; leaf < leafCount(); leaf++) {
            for (int position = start(leaf); position < start(leaf + 1); position++) {
                rows.write(row(position), read(leaf, position, point));
            }
        }
        return rows;
    }

    /** The points of the listed rows. */
    Rows restore(int[] list) {
        Rows rows = Rows.allocate(block.encoding(), list.length, block.dimensions());
        double[] point = new double[block.dimensions()];
        for (int i = 0; i < list.length; i++) {
            rows.write(i, read(positions.of(list[i]), point));
        }
        return rows;
    }

    double[] read(int leaf, int position, double[] point) {
        int start = start(leaf);
        int count = start(leaf + 1) - start;
        for (int axis = 0; axis < point.length; axis++) {
            point[axis] = get(start, count, position - start, axis);
        }
        return point;
    }

    int start(int leaf) {
        return starts.getAtIndex(Layouts.INT, leaf);
    }

    int leafCount() {
        return (int) (starts.byteSize() / Integer.BYTES) - 1;
    }
}
