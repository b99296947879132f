package dev.kith.internal.tree;

import static dev.kith.internal.kernel.ColumnKernel.POINTS;

import dev.kith.internal.engine.BuildContext;
import dev.kith.internal.linalg.Grouping;
import dev.kith.internal.linalg.Sampling;
import dev.kith.internal.store.Rows;

/**
 * The top of a large KD-tree. It is built on a sample, and then all rows fall through it in one pass, into buckets that
 * fit the cache. Splitting all rows level by level would fetch each from memory at every level.
 */
final class TopLevelSplit {
    /** A leaf of the sample then stands for a bucket that two levels of nodes hold, even if it is larger than average. */
    private static final int ROWS_PER_SAMPLE = 192;

    private static final int MIN_ROWS = 1 << 15;
    private static final int DEEPEST = 24;
    private static final int ROWS_PER_CHUNK = 1 << 13;
    private static final int NUMBERS_PER_BLOCK = 1 << 10;

    private final AxisSplitter splitter;

    // By node. Both children of a bucket are itself.
    private final int[] axes;
    private final double[] pivots;
    private final int[] children;
    private int nodes;
    private int depth;

    private TopLevelSplit(Rows sample) {
        this.splitter = new AxisSplitter(new RowPermutation(sample.size()), sample, sample);
        this.axes = new int[2 * sample.size()];
        this.pivots = new double[axes.length];
        this.children = new int[2 * axes.length];
        grow(0, sample.size(), 0);
    }

    /** Sorts the order by bucket, and returns the division whose leaves are the buckets. */
    static SplitNode divide(Rows places, RowPermutation order, BuildContext context) {
        if (places.size() < MIN_ROWS) {
            return new SplitNode(0, places.size());
        }
        TopLevelSplit top = new TopLevelSplit(
                places.select(Sampling.stratified(places.size(), places.size() / ROWS_PER_SAMPLE, context.seed())));
        int[] bucketOfRow = new int[places.size()];
        context.workers()
                .silent()
                .run(
                        "building",
                        places.size(),
                        ROWS_PER_CHUNK,
                        () -> (from, to) -> top.drop(places, from, to, bucketOfRow));
        return top.part(
                0,
                Grouping.of(bucketOfRow, top.nodes, order.rows, context.workers())
                        .starts());
    }

    private int grow(int from, int to, int level) {
        int node = nodes++;
        int middle = to - from <= POINTS || level == DEEPEST ? to : splitter.split(from, to);
        depth = Math.max(depth, level);
        axes[node] = splitter.lastAxis();
        pivots[node] = splitter.lastPivot();
        children[2 * node] = middle == to ? node : grow(from, middle, level + 1);
        children[2 * node + 1] = middle == to ? node : grow(middle, to, level + 1);
        return node;
    }

    /** A block of rows descends a level at a time, so that no step waits for the one before. */
    private void drop(Rows places, int from, int to, int[] nodeOfRow) {
        int dimensions = places.dimensions();
        int blockRows = Math.ceilDiv(NUMBERS_PER_BLOCK, dimensions);
        double[] block = new double[blockRows * dimensions];
        for (int first = from; first < to; first += blockRows) {
            int count = Math.min(blockRows, to - first);
            places.read(first, count, block);
            for (int level = 0; level < depth; level++) {
                for (int i = 0; i < count; i++) {
                    int node = nodeOfRow[first + i];
                    nodeOfRow[first + i] = children[
                            2 * node + RangePartitioner.side(block[i * dimensions + axes[node]], pivots[node])];
                }
            }
        }
    }

    private SplitNode part(int node, int[] starts) {
        return children[2 * node] == node
                ? new SplitNode(starts[node], starts[node + 1])
                : SplitNode.join(part(children[2 * node], starts), part(children[2 * node + 1], starts));
    }
}
