package dev.kith.internal.flat;

import dev.kith.internal.metric.Distance;

/** Turns bounds on the cosine between a query and a row into bounds on their distance. */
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

    /**
     * Writes for each row a number that grows with {@link #atLeast}, in loops that the JIT vectorises.
     *
     * @param slack what each cosine may be short of
     * @param lengths read only if the distance {@link #needsLengths}
     */
    void keys(float[] cosines, double slack, double[] lengths, int count, float[] keys) {
        if (needsLengths()) {
            double ofLength = isEuclidean() ? 1 - 2 * ROUNDING : 0;
            double ofCosine = isEuclidean() ? 2 * queryLength : queryLength;
            for (int i = 0; i < count; i++) {
                keys[i] = (float) (lengths[i] * (ofLength * lengths[i] - ofCosine * (cosines[i] + slack)));
            }
        } else {
            for (int i = 0; i < count; i++) {
                keys[i] = -cosines[i];
            }
        }
    }

    /** The largest of {@link #keys} that a row within a distance can have. Rounding to floats keeps that order. */
    float keyLimit(double within, double slack) {
        if (isEuclidean()) {
            return (float) (within * within * (1 + ROUNDING) - queryLength * queryLength * (1 - 2 * ROUNDING));
        }
        return (float) (needsLengths() ? within : within - 1 + slack);
    }

    /** With a cosine of exactly 0, this is the exact distance under cosine and dot product. */
    double atLeast(double cosine, double length) {
        return distance(cosine, length, 1 - ROUNDING);
    }

    /** The most that a distance can be, given the least that the cosine can. */
    double atMost(double cosine, double length) {
        return distance(cosine, length, 1 + ROUNDING);
    }

    private double distance(double cosine, double length, double rounding) {
        if (isEuclidean()) {
            double squares = (queryLength * queryLength + length * length) * rounding;
            return Math.sqrt(Math.max(0, squares - 2 * queryLength * length * cosine));
        }
        return needsLengths() ? 0 - queryLength * length * cosine : 1 - cosine;
    }
}
