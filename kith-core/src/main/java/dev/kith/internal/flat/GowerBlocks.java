package dev.kith.internal.flat;

import dev.kith.internal.exec.Workers;
import dev.kith.internal.kernel.Layouts;
import dev.kith.internal.linalg.Grouping;
import dev.kith.internal.metric.GowerColumn;
import dev.kith.internal.store.Memory;
import dev.kith.internal.store.Rows;
import dev.kith.internal.store.Sections;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/**
 * Rows as floats in units of their ranges, column by column within each block. Gaps between the floats bound Gower's
 * distance from below, to within rounding: codes that round to one float only seem nearer than they are. Rows are
 * sorted by their categories, so that most blocks differ from a query in one and are ruled out whole.
 *
 * @param order for each position, its row
 * @param boxes for each block and column: the least value, the greatest, and 1 if a cell is missing
 */
record GowerBlocks(MemorySegment floats, MemorySegment order, float[] boxes, GowerColumn[] columns)
        implements Prefilter {
    /** Clamping to this keeps weighted sums finite, and cannot widen a gap. */
    private static final double MAX_VALUE = 1e18;

    private static final int BOX_FLOATS = 3;

    /** A categorical column, with its categories numbered from 0. */
    private record Ranks(int[] ofRow, int count) {}

    static GowerBlocks build(Rows rows, List<GowerColumn> columns, Workers workers) {
        int strips = Math.ceilDiv(rows.size(), BLOCK) * columns.size();
        GowerBlocks built = new GowerBlocks(
                Memory.allocate((long) strips * BLOCK * Float.BYTES),
                Memory.of(byCategories(rows, columns)),
                new float[strips * BOX_FLOATS],
                columns.toArray(GowerColumn[]::new));
        workers.run("building", rows.size(), BLOCK, () -> (from, to) -> {
            for (int column = 0; column < columns.size(); column++) {
                built.write(rows, from, to, column);
            }
        });
        return built;
    }

    static GowerBlocks open(Sections sections, List<GowerColumn> columns) {
        return new GowerBlocks(
                sections.segment("floats"),
                sections.segment("order"),
                sections.floats("boxes"),
                columns.toArray(GowerColumn[]::new));
    }

    @Override
    public void save(Sections sections) {
        sections.put("floats", floats).put("order", order).put("boxes", boxes);
    }

    @Override
    public int row(int position) {
        return order.getAtIndex(Layouts.INT, position);
    }

    @Override
    public Supplier<Matcher> matchers() {
        float[] sums = new float[BLOCK];
        return () -> new GowerMatcher(this, sums);
    }

    long offset(int block, int column) {
        return (long) strip(block, column) * BLOCK * Float.BYTES;
    }

    float low(int block, int column) {
        return boxes[strip(block, column) * BOX_FLOATS];
    }

    float high(int block, int column) {
        return boxes[strip(block, column) * BOX_FLOATS + 1];
    }

    boolean hasMissing(int block, int column) {
        return boxes[strip(block, column) * BOX_FLOATS + 2] != 0;
    }

    static float scaled(double value, GowerColumn column) {
        double range = column.range();
        double above = value - column.low();
        double scaled =
                range == 0 ? value : Double.isFinite(above) ? above / range : value / range - column.low() / range;
        return (float) Math.clamp(scaled, -MAX_VALUE, MAX_VALUE);
    }

    private int strip(int block, int column) {
        return block * columns.length + column;
    }

    private void write(Rows rows, int from, int to, int column) {
        float[] box = {Float.POSITIVE_INFINITY, Float.NEGATIVE_INFINITY, 0};
        long at = offset(from / BLOCK, column);
        for (int position = from; position < to; position++, at += Float.BYTES) {
            float value = scaled(rows.get(row(position), column), columns[column]);
            floats.set(Layouts.FLOAT, at, value);
            if (Float.isNaN(value)) {
                box[2] = 1;
            } else {
                box[0] = Math.min(box[0], value);
                box[1] = Math.max(box[1], value);
            }
        }
        System.arraycopy(box, 0, boxes, strip(from / BLOCK, column) * BOX_FLOATS, BOX_FLOATS);
    }

    /** Sorts first by the column with the fewest categories. One with more than there are blocks is of no use. */
    private static int[] byCategories(Rows rows, List<GowerColumn> columns) {
        List<Ranks> keys = new ArrayList<>();
        int maxCount = rows.size() / BLOCK;
        for (int column = 0; column < columns.size(); column++) {
            if (columns.get(column).isCategorical() && columns.get(column).weight() > 0) {
                keys.add(ranks(rows, column, maxCount));
                keys.sort(Comparator.comparingInt(Ranks::count));
                // Each key splits the rows at least in two, so a few leave groups smaller than a block.
                keys.removeIf(key -> key.count < 2 || key.count > maxCount);
                keys.subList(Math.min(keys.size(), Integer.SIZE - Integer.numberOfLeadingZeros(maxCount)), keys.size())
                        .clear();
            }
        }
        int[] order = IntStream.range(0, rows.size()).toArray();
        for (Ranks key : keys.reversed()) {
            int[] before = order;
            int[] groups = Arrays.stream(before).map(row -> key.ofRow[row]).toArray();
            order = Arrays.stream(Grouping.of(groups, groups.length, key.count).items())
                    .map(i -> before[i])
                    .toArray();
        }
        return order;
    }

    /** Gives up once there are more than {@code maxCount} categories. */
    private static Ranks ranks(Rows rows, int column, int maxCount) {
        Map<Double, Integer> known = new HashMap<>();
        int[] ofRow = new int[rows.size()];
        for (int row = 0; row < ofRow.length && known.size() <= maxCount; row++) {
            ofRow[row] = known.computeIfAbsent(rows.get(row, column), _ -> known.size());
        }
        return new Ranks(ofRow, known.size());
    }
}
