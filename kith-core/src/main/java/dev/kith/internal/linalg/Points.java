package dev.kith.internal.linalg;

import dev.kith.internal.kernel.Reduction;
import dev.kith.internal.kernel.ReductionKernel;

/** Arithmetic on a single point. */
public final class Points {
    private Points() {}

    /** The sum of the squares, added in the order of {@link ReductionKernel#rows}. */
    public static double squaredLength(double[] point) {
        int striped = ReductionKernel.striped(point.length);
        int half = ReductionKernel.STRIPES / 2;
        double total = 0;
        for (int stripe = 0; stripe < Math.min(half, striped); stripe++) {
            total += stripeSquares(point, stripe, striped) + stripeSquares(point, stripe + half, striped);
        }
        for (int i = striped; i < point.length; i++) {
            total += point[i] * point[i];
        }
        return total;
    }

    private static double stripeSquares(double[] point, int from, int to) {
        double total = 0;
        for (int i = from; i < to; i += ReductionKernel.STRIPES) {
            total += point[i] * point[i];
        }
        return total;
    }

    /** The binary exponent of the largest coordinate. */
    public static int exponent(double[] point) {
        int largest = Double.MIN_EXPONENT;
        for (double value : point) {
            largest = Math.max(largest, Math.getExponent(value));
        }
        return largest;
    }

    /** Writes the point scaled to length 1, or zeros if it has no length, and returns its length. */
    public static double direction(double[] point, double[] direction) {
        double square = squaredLength(point);
        int exponent = 0;
        if (!Reduction.isSafe(square)) {
            exponent = exponent(point);
            double scale = Math.scalb(1.0, -exponent);
            square = 0;
            for (double value : point) {
                square += (value * scale) * (value * scale);
            }
        }
        double length = Math.sqrt(square);
        double first = Math.scalb(1.0, -exponent);
        double second = length == 0 ? 0 : 1 / length;
        for (int i = 0; i < point.length; i++) {
            direction[i] = point[i] * first * second;
        }
        return Math.scalb(length, exponent);
    }
}
