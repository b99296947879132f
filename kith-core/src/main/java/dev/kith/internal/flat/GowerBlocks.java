package dev.kith.internal.flat;

import dev.kith.internal.collect.Collector;
import dev.kith.internal.cost.CostModel;
import dev.kith.internal.exec.Workers;
import dev.kith.internal.kernel.GowerKernel;
import dev.kith.internal.kernel.Layouts;
import dev.kith.internal.metric.GowerColumn;
import dev.kith.internal.store.Memory;
import dev.kith.internal.store.Rows;
import dev.kith.internal.store.Sections;
import java.lang.foreign.MemorySegment;
import java.util.List;
import java.util.function.Supplier;

/**
 * Rows as floats in units of their ranges, column by column within each block. Gaps between the floats bound Gower's
 * distance from below, to within rounding: codes that round to one float only seem nearer than they are.
 */
record GowerBlocks(MemorySegment floats, List<GowerColumn> columns) implements Prefilter {
    /** Clamping to this keeps weighted sums finite, and cannot widen a gap. */
    private static final double MAX_VALUE = 1e18;

    /** Four times the relative error of a float. */
    private static final double ROUNDING = 0x1p-22;

    /** The roundings of one term, beside those of the sum. */
    private static final int ROUNDINGS_PER_TERM = 8;

    static GowerBlocks build(Rows rows, List<GowerColumn> columns, Workers workers) {
        long values = Math.ceilDiv(rows.size(), BLOCK) * (long) BLOCK * columns.size();
        GowerBlocks built = new GowerBlocks(Memory.allocate(values * Float.BYTES), columns);
        workers.run("building", rows.size(), BLOCK, () -> (from, to) -> {
            for (int column = 0; column < columns.size(); column++) {
                long at = built.offset(from / BLOCK, column);
                for (int row = from; row < to; row++, at += Float.BYTES) {
                    built.floats.set(Layouts.FLOAT, at, scaled(rows.get(row, column), columns.get(column)));
                }
            }
        });
        return built;
    }

    static GowerBlocks open(Sections sections, List<GowerColumn> columns) {
        return new GowerBlocks(sections.segment("floats"), columns);
    }

    @Override
    public void save(Sections sections) {
        sections.put("floats", floats);
    }

    @Override
    public int row(int position) {
        return position;
    }

    @Override
    public Supplier<Matcher> matchers() {
        float[] sums = new float[BLOCK];
        return () -> new GowerMatcher(sums);
    }

    private long offset(int block, int column) {
        return ((long) block * columns.size() + column) * BLOCK * Float.BYTES;
    }

    private static float scaled(double value, GowerColumn column) {
        double range = column.range();
        double above = value - column.low();
        double scaled =
                range == 0 ? value : Double.isFinite(above) ? above / range : value / range - column.low() / range;
        return (float) Math.clamp(scaled, -MAX_VALUE, MAX_VALUE);
    }

    private final class GowerMatcher implements Matcher {
        private final GowerKernel kernel = GowerKernel.of(floats);
        private final float[] query = new float[columns.size()];
        private final float[] sums;

        /** How much rounding a value to a float may widen a gap. */
        private double slack;

        GowerMatcher(float[] sums) {
            this.sums = sums;
        }

        @Override
        public void bind(double[] point) {
            slack = ROUNDING;
            for (int i = 0; i < query.length; i++) {
                GowerColumn column = columns.get(i);
                query[i] = column.weight() == 0 ? Float.NaN : scaled(point[i], column);
                if (column.range() != 0 && !Float.isNaN(query[i])) {
                    slack = Math.max(slack, 2 * ROUNDING * Math.abs(query[i]));
                }
            }
        }

        @Override
        public void mark(int block, Collector collector, long[] marks) {
            float limit = (float) (collector.bound() * (1 + (query.length + ROUNDINGS_PER_TERM) * ROUNDING) + slack);
            for (int i = 0; i < query.length; i++) {
                if (!Float.isNaN(query[i])) {
                    GowerColumn column = columns.get(i);
                    float cap = column.range() == 0 ? 1 : Float.MAX_VALUE;
                    kernel.add(floats, offset(block, i), query[i], cap, (float) column.weight(), limit, sums);
                }
            }
            // A row that shares no column with the query has the sum 0 and the distance 1.
            kernel.markBelow(sums, collector.admits(1, block * BLOCK) ? Float.MIN_NORMAL : 0, marks);
            collector.work().visited(BLOCK, BLOCK * CostModel.gowerRow(query.length));
        }
    }
}
