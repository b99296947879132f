package dev.kith.internal.tree;

import dev.kith.internal.exec.Workers;
import dev.kith.internal.linalg.Grouping;
import dev.kith.internal.store.Rows;
import org.jspecify.annotations.Nullable;

/**
 * Orders a batch along a Z-shaped curve through a grid, so that each query finds the nodes and leaves of the one before
 * it in the cache, and its branches predicted.
 */
public final class ZOrder {
    static final int MIN_QUERIES = 512;
    private static final int MAX_BITS = 18;
    private static final int SAMPLE = 128;
    private static final int QUERIES_PER_CHUNK = 1 << 14;

    private ZOrder() {}

    /** The queries in that order, or null if they are too few for it to matter. */
    public static int @Nullable [] of(Rows queries, Workers workers) {
        if (queries.size() < MIN_QUERIES) {
            return null;
        }
        int bits = Math.min(MAX_BITS, Integer.SIZE - Integer.numberOfLeadingZeros(queries.size()));
        return Grouping.of(cells(queries, bits, workers), 1 << bits, new int[queries.size()], workers)
                .items();
    }

    private static int[] cells(Rows queries, int bits, Workers workers) {
        Axis[] axes = new Axis[Math.min(bits, queries.dimensions())];
        for (int axis = 0; axis < axes.length; axis++) {
            axes[axis] = Axis.of(queries, axis, axes.length, bits);
        }
        int[] cells = new int[queries.size()];
        workers.silent().run("ordering", cells.length, QUERIES_PER_CHUNK, () -> (from, to) -> {
            for (Axis axis : axes) {
                axis.addBits(queries, from, to, cells);
            }
        });
        return cells;
    }

    /** One axis of the grid, which spans a sample of the queries, and the bits of a cell's number that it fills. */
    private record Axis(int column, double low, double scale, int[] bitsOfStep) {
        static Axis of(Rows queries, int column, int axes, int bits) {
            double low = Double.POSITIVE_INFINITY;
            double high = Double.NEGATIVE_INFINITY;
            for (int query = 0; query < queries.size(); query += queries.size() / SAMPLE) {
                low = Math.min(low, queries.get(query, column));
                high = Math.max(high, queries.get(query, column));
            }
            int bitMask = 0;
            for (int bit = bits - 1 - column; bit >= 0; bit -= axes) {
                bitMask |= 1 << bit;
            }
            int steps = 1 << Integer.bitCount(bitMask);
            // A table, since many processors take hundreds of cycles to deposit bits.
            int[] bitsOfStep = new int[steps];
            for (int step = 1; step < steps; step++) {
                bitsOfStep[step] = ((bitsOfStep[step - 1] | ~bitMask) + 1) & bitMask;
            }
            return new Axis(column, low, steps / (high - low), bitsOfStep);
        }

        void addBits(Rows queries, int from, int to, int[] cells) {
            for (int query = from; query < to; query++) {
                int step = (int) ((queries.get(query, column) - low) * scale);
                cells[query] |= bitsOfStep[Math.min(Math.max(step, 0), bitsOfStep.length - 1)];
            }
        }
    }
}
