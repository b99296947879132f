package dev.kith.internal.metric;

import dev.kith.internal.kernel.Reduction;
import dev.kith.internal.kernel.ReductionKernel;
import dev.kith.internal.store.Rows;

/** The Minkowski family and Hamming. */
final class NormScorer extends Scorer {
    private final Reduction reduction;
    private final ReductionKernel kernel;
    private final double[] stored;

    NormScorer(Rows rows, Reduction reduction) {
        super(rows);
        this.reduction = reduction;
        this.kernel = ReductionKernel.of(reduction, rows.data(), rows.encoding(), rows.dimensions());
        this.stored = new double[rows.dimensions()];
    }

    @Override
    public void score(int[] list, int count, double[] distances) {
        kernel.rows(rows.data(), list, count, query, distances);
        if (reduction.power() == 1) {
            return;
        }
        for (int i = 0; i < count; i++) {
            double total = distances[i];
            distances[i] = Reduction.isSafe(total)
                    ? reduction.root(total)
                    : Rescaled.norm(reduction, rows.read(list[i], stored), query, query.length);
        }
    }
}
