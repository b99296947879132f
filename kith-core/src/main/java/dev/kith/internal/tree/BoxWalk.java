package dev.kith.internal.tree;

import static dev.kith.internal.kernel.ColumnKernel.BOXES;
import static dev.kith.internal.kernel.ColumnKernel.POINTS;

import dev.kith.internal.collect.Collector;
import dev.kith.internal.cost.CostModel;
import dev.kith.internal.kernel.ColumnKernel;
import dev.kith.internal.kernel.SelectKernel;
import dev.kith.internal.store.Rows;

/**
 * A walk through a {@link KdTree}, nearest box first, for the searches that {@link KdSearcher} hands on. A subclass says
 * how a total becomes a key, and what a leaf's keys are good for. Not thread-safe.
 */
abstract sealed class BoxWalk permits AntipodeSearcher, FarSearcher {
    final KdLeaves leaves;
    final KdReranker finalists;
    private final KdNodes nodes;
    private final ColumnKernel boxKernel;
    private final ColumnKernel pointKernel;
    private final double nanosPerStep;
    private final double[] keys = new double[POINTS];

    BoxWalk(KdTree tree, ColumnKernel.Target boxes) {
        this.nodes = tree.nodes();
        this.leaves = tree.leaves();
        this.boxKernel = tree.boxKernel(boxes);
        this.pointKernel = tree.pointKernel();
        this.finalists = new KdReranker(tree);
        this.nanosPerStep = CostModel.kdStep(tree.space().dimensions());
    }

    /** The largest key that can still matter. */
    abstract double limit();

    abstract void toKeys(double[] totals);

    /** Takes the masked points, from a first position on, and returns how many of them passed the filter. */
    abstract int take(double[] keys, long mask, int firstPosition, Collector collector);

    final void walk(double[] place, Collector collector) {
        visit(nodes.root(), place, collector);
    }

    final double[] rootTotals(double[] place) {
        return totals(nodes.root(), place);
    }

    private double[] totals(long link, double[] place) {
        double[] boxes = new double[BOXES];
        boxKernel.measure(nodes.data(), KdNodes.target(link) * nodes.nodeBytes(), 2 * BOXES, BOXES, place, 0, boxes);
        return boxes;
    }

    private void visit(long link, double[] place, Collector collector) {
        double[] boxes = totals(link, place);
        toKeys(boxes);
        collector.work().visited(0, nanosPerStep);
        long waiting = (1L << -KdNodes.size(link)) - 1;
        while ((waiting &= SelectKernel.INSTANCE.atMost16(boxes, limit())) != 0) {
            int lane = KdSearcher.nearest(boxes, waiting);
            long child = nodes.child(KdNodes.target(link), lane);
            if (child < 0) {
                visit(child, place, collector);
            } else {
                visitLeaf(KdNodes.target(child), KdNodes.size(child), place, collector);
            }
            waiting &= ~(1L << lane);
        }
    }

    /** Only a run of equal rows takes more than one turn of the loop, and its first k are all that can matter. */
    private void visitLeaf(int start, int size, double[] place, Collector collector) {
        Rows block = leaves.block();
        for (int done = 0, taken = 0; done < size && taken < collector.request().k(); done += POINTS) {
            int count = Math.min(POINTS, size - done);
            pointKernel.measure(
                    block.data(), KdLeaves.offset(block, start, size, done, 0), size, count, place, 0, keys);
            toKeys(keys);
            collector.work().visited(count, nanosPerStep);
            long within = SelectKernel.INSTANCE.atMost32(keys, limit()) & ((1L << count) - 1);
            if (within == 0) {
                return;
            }
            taken += take(keys, within, start + done, collector);
        }
    }
}
