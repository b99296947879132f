package dev.kith.internal.tree;

import dev.kith.internal.collect.Collector;
import dev.kith.internal.kernel.Reduction;
import dev.kith.internal.kernel.ReductionKernel;
import dev.kith.internal.metric.Scorer;
import dev.kith.internal.store.Prefetcher;
import dev.kith.internal.store.Rows;

/**
 * Gives the positions that a KD-tree search ends with their true distances. Usually a leaf's total is the very sum that
 * the {@link Scorer} would form, and only its root remains to be taken. Otherwise the scorer is asked.
 */
final class KdReranker {
    private final KdLeaves leaves;
    private final Reduction reduction;
    private final boolean hasOriginals;
    private final boolean totalsAreTrue;

    /** Coordinates that are 0 or at least this large have no gap whose power underflows. */
    private final double smallestSafe;

    private final boolean rowsAreSafe;

    /** The original rows, or room for one point from the leaves. */
    private final Rows scored;

    private final Scorer scorer;
    private final double[] point;
    private final int[] waiting = new int[Scorer.BLOCK];
    private final Prefetcher prefetcher = new Prefetcher();
    private int waitingCount;
    private double[] query = {};

    KdReranker(KdTree tree) {
        Rows originals = tree.originals();
        int dimensions = tree.space().dimensions();
        this.leaves = tree.leaves();
        this.reduction = tree.reduction();
        this.hasOriginals = originals != null;
        this.totalsAreTrue = tree.space().isIsometry() && dimensions < ReductionKernel.STRIPES;
        this.smallestSafe = reduction.root(Reduction.SMALLEST_SAFE_TOTAL) * 0x1p54;
        this.rowsAreSafe = !hasOriginals && tree.smallest() >= smallestSafe;
        this.scored = originals == null ? Rows.allocate(leaves.block().encoding(), 1, dimensions) : originals;
        this.scorer = Scorer.of(tree.space().distance(), scored);
        this.point = new double[dimensions];
    }

    void bind(double[] query) {
        scorer.bind(query);
        waitingCount = 0;
        this.query = query;
    }

    /** Whether {@link #offer} looks at the total. */
    boolean readsTotals() {
        return totalsAreTrue;
    }

    /** Offers a position, or keeps it until {@link #flush} if its original row must be fetched. */
    void offer(double total, int position, Collector collector) {
        if (totalsAreTrue && (Reduction.isSafe(total) || (total == 0 && rowsAreSafe && isSafe(query)))) {
            collector.offer(reduction.root(total), leaves.row(position));
        } else if (hasOriginals) {
            waiting[waitingCount++] = leaves.row(position);
            if (waitingCount == waiting.length) {
                flush(collector);
            }
        } else {
            scored.write(0, leaves.read(position, point));
            collector.offer(scorer.distance(0), leaves.row(position));
        }
    }

    /** Scores the original rows that are waiting, so that their cache misses overlap. */
    void flush(Collector collector) {
        int count = waitingCount;
        if (count > 0) {
            waitingCount = 0;
            prefetcher.fetch(scored.data(), scored.rowBytes(), waiting, count);
            collector.offerAll(scorer, waiting, count);
        }
    }

    private boolean isSafe(double[] query) {
        for (double value : query) {
            if (Math.abs(value) < smallestSafe && value != 0) {
                return false;
            }
        }
        return true;
    }
}
