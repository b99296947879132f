package dev.kith.internal.metric;

import dev.kith.internal.kernel.Reduction;
import dev.kith.internal.kernel.ReductionKernel;
import dev.kith.internal.linalg.Points;
import dev.kith.internal.store.Rows;

/** Cosine and dot product. */
final class AngleScorer extends Scorer {
    // Between these, a product of two squared lengths neither overflows nor underflows.
    private static final double SMALLEST_SAFE_SQUARE = 1e-140;
    private static final double LARGEST_SAFE_SQUARE = 1e140;

    private final boolean cosine;
    private final ReductionKernel product;
    private final ReductionKernel square;
    private final double[] origin;
    private final double[] squares = new double[BLOCK];
    private double querySquare;

    AngleScorer(Rows rows, boolean cosine) {
        super(rows);
        this.cosine = cosine;
        this.product = ReductionKernel.of(Reduction.PRODUCT, rows.data(), rows.encoding(), rows.dimensions());
        this.square = ReductionKernel.of(Reduction.SQUARE, rows.data(), rows.encoding(), rows.dimensions());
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
                distances[i] = 0 - (Double.isFinite(dot) ? dot : rescaledDot(list[i]));
            } else if (isSafe(squares[i]) && isSafe(querySquare)) {
                distances[i] = cosineDistance(dot, squares[i] * querySquare);
            } else {
                distances[i] = rescaledCosine(list[i]);
            }
        }
    }

    private static boolean isSafe(double square) {
        return square >= SMALLEST_SAFE_SQUARE && square <= LARGEST_SAFE_SQUARE;
    }

    private static double cosineDistance(double dot, double squares) {
        return squares == 0 ? 1 : Math.clamp(1 - dot / Math.sqrt(squares), 0.0, 2.0);
    }

    private double rescaledCosine(int row) {
        double[] stored = rows.row(row);
        return cosineDistance(scaledDot(stored, query), scaledDot(stored, stored) * scaledDot(query, query));
    }

    private double rescaledDot(int row) {
        double[] stored = rows.row(row);
        return Math.scalb(scaledDot(stored, query), Points.exponent(stored) + Points.exponent(query));
    }

    /** The dot product after each point is scaled by the power of two that brings it near length 1. */
    private static double scaledDot(double[] left, double[] right) {
        double leftScale = Math.scalb(1.0, -Points.exponent(left));
        double rightScale = Math.scalb(1.0, -Points.exponent(right));
        double dot = 0;
        for (int i = 0; i < left.length; i++) {
            dot += (left[i] * leftScale) * (right[i] * rightScale);
        }
        return dot;
    }
}
