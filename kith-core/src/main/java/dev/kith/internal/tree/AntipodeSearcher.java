package dev.kith.internal.tree;

import static dev.kith.internal.kernel.ColumnKernel.BOXES;
import static dev.kith.internal.kernel.ColumnKernel.POINTS;

import dev.kith.internal.collect.CandidateBuffer;
import dev.kith.internal.collect.Collector;
import dev.kith.internal.cost.CostModel;
import dev.kith.internal.kernel.ColumnKernel;
import dev.kith.internal.kernel.Reduction;
import dev.kith.internal.kernel.RowEncoding;
import dev.kith.internal.kernel.SelectKernel;
import dev.kith.internal.metric.Distance;
import dev.kith.internal.metric.MetricTransform;
import dev.kith.internal.store.Rows;
import java.util.Arrays;

/**
 * Walks a {@link KdTree} of places on the unit sphere for a query on its other side. From there, the corners of boxes
 * are nearer than any of their rows, and all distances have the same leading bits. But a squared chord is 4 less that
 * from the query's antipode, so the nearest rows are the farthest from the antipode, which lies among them.
 *
 * <p>The <em>key</em> of a row or a box is how far its squared chord from the antipode falls short of the largest.
 */
final class AntipodeSearcher {
    /** The squared chord of a right angle. */
    static final double QUARTER_TURN = 2;

    private static final double HALF_TURN = 4;

    // How far rounding moves a squared chord, by itself and for each column; and how far floats move a place.
    private static final double ROUNDING = 0x1p-44;
    private static final double ROUNDING_PER_COLUMN = 0x1p-49;
    private static final double FLOAT_ROUNDING = 0x1p-23;

    private final KdNodes nodes;
    private final KdLeaves leaves;
    private final Rows block;
    private final ColumnKernel boxKernel;
    private final ColumnKernel pointKernel;
    private final KdReranker finalists;
    private final double nanosPerStep;
    private final CandidateBuffer candidates = new CandidateBuffer();
    private final double[] keys = new double[POINTS];
    private final double[] antipode;
    private double largest;

    AntipodeSearcher(KdTree tree) {
        this.nodes = tree.nodes();
        this.leaves = tree.leaves();
        this.block = leaves.block();
        this.boxKernel = ColumnKernel.of(
                ColumnKernel.Target.FARTHEST_CORNERS,
                Reduction.SQUARE,
                nodes.data(),
                block.encoding(),
                block.dimensions());
        this.pointKernel = ColumnKernel.of(
                ColumnKernel.Target.POINTS, Reduction.SQUARE, block.data(), block.encoding(), block.dimensions());
        this.finalists = new KdReranker(tree, Reduction.SQUARE);
        this.nanosPerStep = CostModel.kdStep(block.dimensions());
        this.antipode = new double[block.dimensions()];
    }

    static boolean suits(MetricTransform space) {
        return space.distance() instanceof Distance.Haversine || space.distance() instanceof Distance.Cosine;
    }

    /** Searches for a query at a place, for rows whose places are within a reach of it. */
    void search(double[] query, double[] place, double reach, Collector collector) {
        Arrays.setAll(antipode, axis -> -place[axis]);
        double[] boxes = measure(nodes.root());
        largest = 0;
        for (double total : boxes) {
            largest = Math.max(largest, total);
        }
        double moved = block.encoding() == RowEncoding.DOUBLE ? 0 : FLOAT_ROUNDING;
        double error = ROUNDING + antipode.length * ROUNDING_PER_COLUMN + moved * (2 * Math.sqrt(largest) + moved);
        candidates.reset(collector.request().k(), largest - HALF_TURN + reach * reach + error, Math.sqrt(error / 2));
        visit(nodes.root(), boxes, collector);
        candidates.finish();
        finalists.bind(query);
        for (int i = 0; i < candidates.size(); i++) {
            finalists.offer(0, candidates.item(i), collector);
        }
        finalists.flush(collector);
    }

    private double[] measure(long link) {
        double[] boxes = new double[BOXES];
        boxKernel.measure(nodes.data(), KdNodes.target(link) * nodes.nodeBytes(), 2 * BOXES, BOXES, antipode, 0, boxes);
        return boxes;
    }

    private void visit(long link, double[] boxes, Collector collector) {
        toKeys(boxes);
        collector.work().visited(0, nanosPerStep);
        long waiting = (1L << -KdNodes.size(link)) - 1;
        while ((waiting &= SelectKernel.INSTANCE.atMost16(boxes, candidates.limit())) != 0) {
            int lane = KdSearcher.nearest(boxes, waiting);
            long child = nodes.child(KdNodes.target(link), lane);
            if (child < 0) {
                visit(child, measure(child), collector);
            } else {
                visitLeaf(KdNodes.target(child), KdNodes.size(child), collector);
            }
            waiting &= ~(1L << lane);
        }
    }

    private void visitLeaf(int start, int size, Collector collector) {
        for (int done = 0, taken = 0; done < size && taken < candidates.keep(); done += POINTS) {
            int count = Math.min(POINTS, size - done);
            pointKernel.measure(
                    block.data(), KdLeaves.offset(block, start, size, done, 0), size, count, antipode, 0, keys);
            toKeys(keys);
            collector.work().visited(count, nanosPerStep);
            long within = SelectKernel.INSTANCE.atMost32(keys, candidates.limit()) & ((1L << count) - 1);
            if (within == 0) {
                return;
            }
            within = leaves.allowed(within, start + done, collector);
            if (within != 0) {
                candidates.addAll(keys, within, start + done);
                taken += Long.bitCount(within);
            }
        }
    }

    private void toKeys(double[] totals) {
        for (int i = 0; i < totals.length; i++) {
            totals[i] = largest - totals[i];
        }
    }
}
