package dev.kith.internal.metric;

import dev.kith.internal.kernel.Reduction;
import dev.kith.internal.linalg.Points;
import java.util.Arrays;

/**
 * Distances whose plain sums would overflow or underflow, computed after scaling. Each takes the first {@code count}
 * coordinates of two points, and columns in which both are zero change nothing.
 */
final class Rescaled {
    private Rescaled() {}

    /** Divides the gaps by the largest before raising them. */
    static double norm(Reduction reduction, double[] left, double[] right, int count) {
        double largest = 0;
        for (int i = 0; i < count; i++) {
            double gap = Math.abs(left[i] - right[i]);
            if (gap > largest) {
                largest = gap;
            }
        }
        if (largest == 0 || Double.isInfinite(largest)) {
            return largest;
        }
        double total = 0;
        for (int i = 0; i < count; i++) {
            total += reduction.raise(Math.abs(left[i] - right[i]) / largest);
        }
        return largest * reduction.root(total);
    }

    static double cosineDistance(double[] left, double[] right, int count) {
        double square = scaledDot(left, left, count);
        return square == 0
                ? 1
                : AngleScorer.cosineDistance(scaledDot(left, right, count), square * scaledDot(right, right, count));
    }

    static double dot(double[] left, double[] right, int count) {
        return Math.scalb(scaledDot(left, right, count), exponent(left, count) + exponent(right, count));
    }

    /** The dot product after each point is scaled by the power of two that brings it near length 1. */
    private static double scaledDot(double[] left, double[] right, int count) {
        double leftScale = Math.scalb(1.0, -exponent(left, count));
        double rightScale = Math.scalb(1.0, -exponent(right, count));
        double dot = 0;
        for (int i = 0; i < count; i++) {
            dot += (left[i] * leftScale) * (right[i] * rightScale);
        }
        return dot;
    }

    private static int exponent(double[] point, int count) {
        return Points.exponent(count == point.length ? point : Arrays.copyOf(point, count));
    }
}
