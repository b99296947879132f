package dev.kith.internal.flat;

import dev.kith.internal.metric.Distance;

/** Turns an upper bound on the cosine between a query and a row into a lower bound on their distance. */
record CosineBound(Distance distance, double queryLength) {
    // Between these, no square or product of two lengths overflows or underflows.
    private static final double MIN_LENGTH = 1e-140;
    private static final double MAX_LENGTH = 1e140;

    /** Above the relative error of a sum of squares over the most columns that a row can have. */
    private static final double ROUNDING = 1e-8;

    static boolean supports(Distance distance) {
        return distance instanceof Distance.Cosine
                || distance instanceof Distance.Dot
                || distance.equals(Distance.EUCLIDEAN);
    }

    /** Whether the bounds hold for a query or a row of this length. */
    static boolean isSafe(double length) {
        return length == 0 || (length >= MIN_LENGTH && length <= MAX_LENGTH);
    }

    boolean needsLengths() {
        return !(distance instanceof Distance.Cosine);
    }

    boolean isEuclidean() {
        return distance instanceof Distance.Norm;
    }

    /** With a cosine of exactly 0, this is the exact distance under cosine and dot product. */
    double atLeast(double cosine, double length) {
        if (isEuclidean()) {
            double squares = (queryLength * queryLength + length * length) * (1 - ROUNDING);
            return Math.sqrt(Math.max(0, squares - 2 * queryLength * length * cosine));
        }
        return needsLengths() ? 0 - queryLength * length * cosine : 1 - cosine;
    }
}
