package dev.kith.internal.flat;

import dev.kith.internal.collect.Collector;
import dev.kith.internal.cost.CostModel;
import dev.kith.internal.kernel.GowerKernel;
import dev.kith.internal.metric.GowerColumn;

/** Marks the rows of {@link GowerBlocks} whose mean gap from a query may be within the bound. */
final class GowerMatcher implements Prefilter.Matcher {
    /** Four times the relative error of a float. */
    private static final double ROUNDING = 0x1p-22;

    /** The roundings of one term, beside those of the sum. */
    private static final int ROUNDINGS_PER_TERM = 8;

    /** More than subtracting all the weights from their sum can lose, as a share of it. */
    private static final double WEIGHT_ROUNDING = 0x1p-30;

    private final GowerBlocks blocks;
    private final GowerKernel kernel;
    private final float[] sums;

    // The columns that count for the query. Categories come first, since they rule most blocks out.
    private final int[] columns;
    private final float[] values;
    private final float[] caps;
    private final float[] weights;
    private int count;
    private int categories;
    private double totalWeight;

    /** How much rounding a value to a float may widen a gap. */
    private double slack;

    GowerMatcher(GowerBlocks blocks, float[] sums) {
        this.blocks = blocks;
        this.kernel = GowerKernel.of(blocks.floats());
        this.sums = sums;
        this.columns = new int[blocks.columns().length];
        this.values = new float[columns.length];
        this.caps = new float[columns.length];
        this.weights = new float[columns.length];
    }

    @Override
    public void bind(double[] query) {
        slack = ROUNDING;
        count = 0;
        totalWeight = 0;
        addColumns(query, true);
        categories = count;
        addColumns(query, false);
    }

    private void addColumns(double[] query, boolean areCategories) {
        for (int number = 0; number < query.length; number++) {
            GowerColumn column = blocks.columns()[number];
            if ((column.range() == 0) == areCategories && column.weight() != 0 && !Double.isNaN(query[number])) {
                columns[count] = number;
                values[count] = GowerBlocks.scaled(query[number], column);
                caps[count] = areCategories ? 1 : Float.MAX_VALUE;
                weights[count] = (float) column.weight();
                totalWeight += weights[count];
                slack = Math.max(slack, areCategories ? 0 : 2 * ROUNDING * Math.abs(values[count]));
                count++;
            }
        }
    }

    /** The block that agrees with the query in the most categories. One of mixed categories counts half. */
    @Override
    public int firstBlock(int blockCount) {
        int best = -1;
        float least = Float.POSITIVE_INFINITY;
        for (int block = 0; categories > 0 && block < blockCount && least > 0; block++) {
            float disagreement = 0;
            for (int i = 0; i < categories && disagreement < least; i++) {
                float low = blocks.low(block, columns[i]);
                float high = blocks.high(block, columns[i]);
                disagreement += values[i] < low || values[i] > high ? weights[i] : low == high ? 0 : weights[i] / 2;
            }
            if (disagreement < least) {
                least = disagreement;
                best = block;
            }
        }
        return best;
    }

    @Override
    public boolean mark(int block, Collector collector, long[] marks) {
        float limit = (float) (collector.bound() * (1 + (count + ROUNDINGS_PER_TERM) * ROUNDING) + slack);
        if (isBeyond(block, limit)) {
            return false;
        }
        // A row that shares no column with the query has the sum 0 and the distance 1.
        double threshold = collector.bound() >= 1 ? Float.MIN_NORMAL : 0;
        for (int i = 0; i < count; i++) {
            int column = columns[i];
            if (blocks.low(block, column) == blocks.high(block, column) && !blocks.hasMissing(block, column)) {
                threshold -= leastTerm(block, i, limit);
            } else if (i >= categories && !blocks.hasMissing(block, column)) {
                threshold += (double) limit * weights[i];
                kernel.addGaps(blocks.floats(), blocks.offset(block, column), values[i], weights[i], sums);
            } else {
                kernel.add(blocks.floats(), blocks.offset(block, column), values[i], caps[i], weights[i], limit, sums);
            }
        }
        kernel.markBelow(sums, (float) threshold, marks);
        collector.work().visited(Prefilter.BLOCK, Prefilter.BLOCK * CostModel.gowerRow(count));
        return true;
    }

    /** Whether the block's box is beyond the limit. No column that is left can take off more than its share of that. */
    private boolean isBeyond(int block, float limit) {
        double leastSum = 0;
        double weightLeft = totalWeight;
        for (int i = 0; i < count; i++) {
            double term = leastTerm(block, i, limit);
            leastSum += blocks.hasMissing(block, columns[i]) && !(term < 0) ? 0 : term;
            weightLeft -= weights[i];
            if (leastSum > limit * (weightLeft + WEIGHT_ROUNDING * totalWeight)) {
                return true;
            }
        }
        return false;
    }

    /** The least that the kernel adds for a cell of the block that is not missing. */
    private double leastTerm(int block, int i, float limit) {
        // Plain comparisons, since the library's own take long over NaN and signed zeros.
        float below = blocks.low(block, columns[i]) - values[i];
        float above = values[i] - blocks.high(block, columns[i]);
        float outside = below > 0 ? below : above > 0 ? above : 0;
        return ((outside < caps[i] ? outside : caps[i]) - (double) limit) * weights[i];
    }
}
