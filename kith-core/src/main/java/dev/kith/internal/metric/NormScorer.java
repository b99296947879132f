package dev.kith.internal.metric;

import dev.kith.internal.kernel.Reduction;
import dev.kith.internal.kernel.ReductionKernel;
import dev.kith.internal.store.Rows;

/** The Minkowski family and Hamming. */
final class NormScorer extends Scorer {
    private final Reduction reduction;
    private final ReductionKernel kernel;

    NormScorer(Rows rows, Reduction reduction) {
        super(rows);
        this.reduction = reduction;
        this.kernel = ReductionKernel.of(reduction, rows.data(), rows.encoding(), rows.dimensions());
    }

    @Override
    public void score(int[] list, int count, double[] distances) {
        kernel.rows(rows.data(), list, count, query, distances);
        if (reduction.power() == 1) {
            return;
        }
        for (int i = 0; i < count; i++) {
            double total = distances[i];
            distances[i] = Reduction.isSafe(total) ? reduction.root(total) : rescaled(list[i]);
        }
    }

    /** Divides the gaps by the largest before raising them, where their powers would leave the range of a double. */
    private double rescaled(int row) {
        double largest = 0;
        for (int i = 0; i < query.length; i++) {
            double gap = Math.abs(rows.get(row, i) - query[i]);
            if (gap > largest) {
                largest = gap;
            }
        }
        if (largest == 0 || Double.isInfinite(largest)) {
            return largest;
        }
        double total = 0;
        for (int i = 0; i < query.length; i++) {
            total += reduction.raise(Math.abs(rows.get(row, i) - query[i]) / largest);
        }
        return largest * reduction.root(total);
    }
}
