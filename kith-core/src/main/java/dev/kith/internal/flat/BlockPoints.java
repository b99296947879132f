package dev.kith.internal.flat;

import static dev.kith.internal.kernel.DenseKernel.PANEL_COLUMNS;

import dev.kith.internal.codec.FloatSquares;
import dev.kith.internal.codec.PackedFilter;
import dev.kith.internal.codec.PointTransformer;
import dev.kith.internal.codec.QuantizerTransform;
import dev.kith.internal.kernel.Packing;
import dev.kith.internal.store.Rows;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.Map;
import java.util.Set;

/** One block of rows after another, packed as floats or coded when a group of queries first asks. Not thread-safe. */
final class BlockPoints {
    /** A block should stay in the cache while all the queries read it. */
    private static final int FLOATS_PER_BLOCK = 1 << 16;

    /** Up to this many floats, all rows make one block, which is then prepared only once. */
    private static final int FLOATS_OF_A_SOLE_BLOCK = 1 << 18;

    /** This many rows fill whole panels of floats and of each packing. */
    private static final int ROW_STEP = 96;

    private static final int MAX_STEPS = 5;
    private static final int MAX_ROWS_OF_A_SOLE_BLOCK = 1024;

    private final Rows rows;
    private final int axes;
    private final int groupSize;
    private final PointTransformer transformer;
    private final FloatSquares floats;
    private final int[] numbers;
    private final Map<Packing, PackedFilter> filters = new EnumMap<>(Packing.class);
    private final Set<Packing> coded = EnumSet.noneOf(Packing.class);
    private float[] queries = {};
    private int queryCount;
    private float[] points = {};
    private int firstRow = -1;
    private boolean isPacked;

    BlockPoints(Rows rows, QuantizerTransform transform, int groupSize) {
        this.rows = rows;
        this.axes = transform.dimensions();
        this.groupSize = groupSize;
        this.transformer = new PointTransformer(transform);
        this.numbers = new int
                [isSole(rows)
                        ? Math.ceilDiv(rows.size(), PANEL_COLUMNS) * PANEL_COLUMNS
                        : Math.min(Math.ceilDiv(FLOATS_PER_BLOCK, axes * ROW_STEP), MAX_STEPS) * ROW_STEP];
        this.floats = FloatSquares.of(transform.layout(), numbers.length, groupSize);
    }

    /** Whether the rows make one block. */
    static boolean isSole(Rows rows) {
        return rows.size() <= MAX_ROWS_OF_A_SOLE_BLOCK && rows.size() * rows.dimensions() <= FLOATS_OF_A_SOLE_BLOCK;
    }

    int capacity() {
        return numbers.length;
    }

    int firstRow() {
        return firstRow;
    }

    int size() {
        return Math.min(capacity(), rows.size() - firstRow);
    }

    void setQueries(float[] points, int count) {
        queries = points;
        queryCount = count;
        floats.setQueries(points, count);
        for (PackedFilter filter : filters.values()) {
            filter.setQueries(points, count);
        }
    }

    void moveTo(int row) {
        if (row != firstRow) {
            firstRow = row;
            for (int i = 0; i < size(); i++) {
                numbers[i] = row + i;
            }
            points = transformer.rows(rows, numbers, 0, size());
            isPacked = false;
            coded.clear();
        }
    }

    FloatSquares floats() {
        if (!isPacked) {
            floats.setRows(points, size());
            isPacked = true;
        }
        return floats;
    }

    PackedFilter codes(Packing packing) {
        PackedFilter filter = filters.get(packing);
        if (filter == null) {
            filter = new PackedFilter(packing, axes, capacity(), groupSize);
            filter.setQueries(queries, queryCount);
            filters.put(packing, filter);
        }
        if (coded.add(packing)) {
            filter.setRows(points, size());
        }
        return filter;
    }
}
