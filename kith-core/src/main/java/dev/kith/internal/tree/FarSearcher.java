package dev.kith.internal.tree;

import static dev.kith.internal.kernel.ColumnKernel.BOXES;
import static dev.kith.internal.kernel.ColumnKernel.POINTS;

import dev.kith.internal.collect.Collector;
import dev.kith.internal.cost.CostModel;
import dev.kith.internal.kernel.ColumnKernel;
import dev.kith.internal.kernel.Reduction;
import dev.kith.internal.kernel.SelectKernel;
import dev.kith.internal.metric.MetricTransform;
import dev.kith.internal.store.Rows;

/**
 * Walks a {@link KdTree} in full precision. {@link KdSearcher} compares only the leading bits of distances, and from
 * far away those are the same for all rows.
 */
final class FarSearcher {
    /** Covers the rounding of a root, a power and a sum. */
    private static final double ROUNDING = 0x1p-42;

    private final KdNodes nodes;
    private final KdLeaves leaves;
    private final Reduction reduction;
    private final ColumnKernel boxKernel;
    private final ColumnKernel pointKernel;
    private final MetricTransform.Probe probe;
    private final KdReranker finalists;
    private final double widening;
    private final double nanosPerStep;

    private final double[] totals = new double[POINTS];
    private double[] place = new double[0];
    private double limit;

    FarSearcher(KdTree tree, Reduction reduction) {
        Rows block = tree.leaves().block();
        this.nodes = tree.nodes();
        this.leaves = tree.leaves();
        this.reduction = reduction;
        this.boxKernel = ColumnKernel.of(
                ColumnKernel.Target.EXACT_BOXES, reduction, nodes.data(), block.encoding(), block.dimensions());
        this.pointKernel = ColumnKernel.of(
                ColumnKernel.Target.POINTS, reduction, block.data(), block.encoding(), block.dimensions());
        this.probe = new MetricTransform.Probe(tree.space(), block.encoding());
        this.finalists = new KdReranker(tree, reduction);
        this.widening = 1 + ROUNDING + block.dimensions() * Math.ulp(1.0);

        this.nanosPerStep = CostModel.kdStep(block.dimensions());
    }

    void search(double[] query, Collector collector) {
        place = probe.bind(query);
        finalists.bind(query);
        tighten(collector);
        visit(nodes.root(), collector);
    }

    private void visit(long link, Collector collector) {
        int node = KdNodes.target(link);
        double[] boxes = new double[BOXES];
        boxKernel.measure(nodes.data(), node * nodes.nodeBytes(), 2 * BOXES, BOXES, place, limit, boxes);

        collector.work().visited(0, nanosPerStep);
        long waiting = (1L << -KdNodes.size(link)) - 1;
        while ((waiting &= SelectKernel.INSTANCE.atMost16(boxes, limit)) != 0) {
            int lane = KdSearcher.nearest(boxes, waiting);
            long child = nodes.child(node, lane);
            if (child < 0) {
                visit(child, collector);
            } else {
                visitLeaf(KdNodes.target(child), KdNodes.size(child), collector);
            }
            waiting &= ~(1L << lane);
        }
    }

    /** Only a run of equal rows takes more than one turn of the loop, and its first k are all that can matter. */
    private void visitLeaf(int start, int size, Collector collector) {
        int taken = 0;
        for (int done = 0; done < size && taken < collector.request().k(); done += POINTS) {
            int count = Math.min(POINTS, size - done);
            Rows block = leaves.block();
            pointKernel.measure(
                    block.data(), KdLeaves.offset(block, start, size, done, 0), size, count, place, limit, totals);
            collector.work().visited(count, nanosPerStep);
            long within = SelectKernel.INSTANCE.atMost32(totals, limit) & ((1L << count) - 1);
            if (within == 0) {
                return;
            }
            // The nearest first, since each true distance may rule the others out.
            while (within != 0) {
                int index = nearest(within);
                if (collector.allows(leaves.row(start + done + index))) {
                    finalists.offer(totals[index], start + done + index, collector);
                    finalists.flush(collector);
                    tighten(collector);
                    taken++;
                }
                within &= ~(1L << index) & SelectKernel.INSTANCE.atMost32(totals, limit);
            }
        }
    }

    private int nearest(long points) {
        int best = Long.numberOfTrailingZeros(points);
        for (; points != 0; points &= points - 1) {
            int index = Long.numberOfTrailingZeros(points);
            best = totals[index] < totals[best] ? index : best;
        }
        return best;
    }

    private void tighten(Collector collector) {
        limit = reduction.raise(probe.reach(collector.bound())) * widening + Reduction.SMALLEST_SAFE_TOTAL;
    }
}
