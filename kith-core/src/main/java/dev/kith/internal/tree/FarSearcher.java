package dev.kith.internal.tree;

import dev.kith.internal.collect.Collector;
import dev.kith.internal.kernel.ColumnKernel;
import dev.kith.internal.kernel.Reduction;
import dev.kith.internal.kernel.SelectKernel;
import dev.kith.internal.metric.MetricTransform;

/**
 * Walks a {@link KdTree} in full precision. {@link KdSearcher} compares only the leading bits of distances, and from
 * far away those are the same for all rows.
 */
final class FarSearcher extends BoxWalk {
    /** Covers the rounding of a root, a power and a sum. */
    private static final double ROUNDING = 0x1p-42;

    private final Reduction reduction;
    private final MetricTransform.Probe probe;
    private final double widening;
    private double limit;

    FarSearcher(KdTree tree) {
        super(tree, ColumnKernel.Target.EXACT_BOXES);
        this.reduction = tree.reduction();
        this.probe = new MetricTransform.Probe(tree.space(), leaves.block().encoding());
        this.widening = 1 + ROUNDING + tree.space().dimensions() * Math.ulp(1.0);
    }

    void search(double[] query, Collector collector) {
        double[] place = probe.bind(query);
        finalists.bind(query);
        tighten(collector);
        walk(place, collector);
    }

    @Override
    double limit() {
        return limit;
    }

    @Override
    void toKeys(double[] totals) {}

    /** The nearest first, since each true distance may rule the others out. */
    @Override
    int take(double[] totals, long mask, int firstPosition, Collector collector) {
        int taken = 0;
        while (mask != 0) {
            int index = nearest(totals, mask);
            if (collector.allows(leaves.row(firstPosition + index))) {
                finalists.offer(totals[index], firstPosition + index, collector);
                finalists.flush(collector);
                tighten(collector);
                taken++;
            }
            mask &= ~(1L << index) & SelectKernel.INSTANCE.atMost32(totals, limit);
        }
        return taken;
    }

    private static int nearest(double[] totals, long points) {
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
