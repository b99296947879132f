package dev.kith.internal.tree;

import dev.kith.internal.collect.CandidateBuffer;
import dev.kith.internal.collect.Collector;
import dev.kith.internal.kernel.ColumnKernel;
import dev.kith.internal.kernel.RowEncoding;
import dev.kith.internal.metric.Distance;
import dev.kith.internal.metric.MetricTransform;
import java.util.Arrays;

/**
 * Walks a {@link KdTree} of places on the unit sphere for a query on its other side. From there, the corners of boxes
 * are nearer than any of their rows, and all distances have the same leading bits. But a squared chord is 4 less that
 * from the query's antipode, so the nearest rows are the farthest from the antipode, which lies among them.
 *
 * <p>The <em>key</em> of a row or a box is how far its squared chord from the antipode falls short of the largest.
 */
final class AntipodeSearcher extends BoxWalk {
    /** The squared chord of a right angle. */
    static final double QUARTER_TURN = 2;

    private static final double HALF_TURN = 4;

    // How far rounding moves a squared chord, by itself and for each column; and how far floats move a place.
    private static final double ROUNDING = 0x1p-44;
    private static final double ROUNDING_PER_COLUMN = 0x1p-49;
    private static final double FLOAT_ROUNDING = 0x1p-23;

    private final CandidateBuffer candidates = new CandidateBuffer();
    private final double[] antipode;
    private double largest;

    AntipodeSearcher(KdTree tree) {
        super(tree, ColumnKernel.Target.FARTHEST_CORNERS);
        this.antipode = new double[tree.space().dimensions()];
    }

    static boolean suits(MetricTransform space) {
        return space.distance() instanceof Distance.Haversine || space.distance() instanceof Distance.Cosine;
    }

    /** Searches for a query at a place, for rows whose places are within a reach of it. */
    void search(double[] query, double[] place, double reach, Collector collector) {
        Arrays.setAll(antipode, axis -> -place[axis]);
        largest = 0;
        for (double total : rootTotals(antipode)) {
            largest = Math.max(largest, total);
        }
        double moved = leaves.block().encoding() == RowEncoding.DOUBLE ? 0 : FLOAT_ROUNDING;
        double error = ROUNDING + antipode.length * ROUNDING_PER_COLUMN + moved * (2 * Math.sqrt(largest) + moved);
        candidates.reset(collector.request().k(), largest - HALF_TURN + reach * reach + error, Math.sqrt(error / 2));
        walk(antipode, collector);
        candidates.finish();
        finalists.bind(query);
        for (int i = 0; i < candidates.size(); i++) {
            finalists.offer(0, candidates.item(i), collector);
        }
        finalists.flush(collector);
    }

    @Override
    double limit() {
        return candidates.limit();
    }

    @Override
    int take(double[] keys, long mask, int firstPosition, Collector collector) {
        long allowed = leaves.allowed(mask, firstPosition, collector);
        if (allowed != 0) {
            candidates.addAll(keys, allowed, firstPosition);
        }
        return Long.bitCount(allowed);
    }

    @Override
    void toKeys(double[] totals) {
        for (int i = 0; i < totals.length; i++) {
            totals[i] = largest - totals[i];
        }
    }
}
