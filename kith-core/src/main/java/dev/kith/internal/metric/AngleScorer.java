package dev.kith.internal.metric;

import dev.kith.internal.kernel.Reduction;
import dev.kith.internal.kernel.ReductionKernel;
import dev.kith.internal.linalg.Points;
import dev.kith.internal.store.Rows;

/** Cosine and dot product. */
final class AngleScorer extends Scorer {
    // Between these, a product of two squared lengths neither overflows nor underflows.
    private static final double MIN_SAFE_SQUARE = 1e-140;
    private static final double MAX_SAFE_SQUARE = 1e140;

    private final boolean cosine;
    private final ReductionKernel product;
    private final ReductionKernel square;
    private final double[] origin;
    private final double[] stored;
    private final double[] squares = new double[BLOCK];
    private double querySquare;

    AngleScorer(Rows rows, boolean cosine) {
        super(rows);
        this.cosine = cosine;
        this.product = ReductionKernel.of(Reduction.PRODUCT, rows.data(), rows.encoding(), rows.dimensions());
        this.square = ReductionKernel.of(Reduction.SQUARE, rows.data(), rows.encoding(), rows.dimensions());
        this.stored = new double[rows.dimensions()];
        this.origin = new double[rows.dimensions()];
    }

    @Override
    public void bind(double[] query) {
        super.bind(query);
        // Summed in the same order as a row's, which puts a row at exactly 0 from itself.
        querySquare = cosine ? Points.squaredLength(query) : 0;
    }

    @Override
    public void score(int[] list, int count, double[] distances) {
        product.rows(rows.data(), list, count, query, distances);
        if (cosine) {
            square.rows(rows.data(), list, count, origin, squares);
        }
        for (int i = 0; i < count; i++) {
            double dot = distances[i];
            if (!cosine) {
                distances[i] = 0
                        - (Double.isFinite(dot) ? dot : Rescaled.dot(rows.read(list[i], stored), query, query.length));
            } else if (isSafe(squares[i]) && isSafe(querySquare)) {
                distances[i] = cosineDistance(dot, squares[i] * querySquare);
            } else {
                distances[i] = Rescaled.cosineDistance(rows.read(list[i], stored), query, query.length);
            }
        }
    }

    static boolean isSafe(double square) {
        return square >= MIN_SAFE_SQUARE && square <= MAX_SAFE_SQUARE;
    }

    static double cosineDistance(double dot, double squares) {
        return squares == 0 ? 1 : Math.clamp(1 - dot / Math.sqrt(squares), 0.0, 2.0);
    }
}
