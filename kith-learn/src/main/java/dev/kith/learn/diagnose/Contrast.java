package dev.kith.learn.diagnose;

import dev.kith.learn.internal.numeric.Quantiles;
import java.util.Arrays;
import java.util.List;
import java.util.function.ToDoubleFunction;

/**
 * How much the distances from one point to all rows differ. In many independent columns they hardly do, and then the
 * nearest row is little more alike than any other (Beyer and others, "When is nearest neighbor meaningful?", 1999).
 *
 * @param min the distance to the nearest row
 * @param max the distance to the farthest row
 * @param relative (max - min) / min
 * @param spread the distances' population standard deviation over their mean
 * @param nearness the distance to the nearest row over that to the median row: near 0 is good, near 1 is bad
 */
public record Contrast(double min, double max, double relative, double spread, double nearness) {
    /** The contrast of one point's distances. Zeros, which are the point itself and its copies, are left out. */
    public static Contrast of(double[] distances) {
        double[] others = new double[distances.length];
        int count = 0;
        double min = Double.POSITIVE_INFINITY;
        double max = 0;
        for (double distance : distances) {
            if (distance > 0) {
                others[count++] = distance;
                min = Math.min(min, distance);
                max = Math.max(max, distance);
            }
        }
        if (count == 0) {
            throw new IllegalArgumentException("a contrast needs a distance above 0");
        }
        // In units of the largest, squares neither overflow nor underflow.
        double mean = 0;
        for (int i = 0; i < count; i++) {
            mean += others[i] / max;
        }
        mean /= count;
        double squares = 0;
        for (int i = 0; i < count; i++) {
            double gap = others[i] / max - mean;
            squares += gap * gap;
        }
        double median = Quantiles.roughMedian(Arrays.copyOf(others, count));
        return new Contrast(min, max, (max - min) / min, Math.sqrt(squares / count) / mean, min / median);
    }

    /** A quantile of each figure over several points' contrasts, such as 0.5 for their medians. */
    public static Contrast quantile(List<Contrast> contrasts, double share) {
        ToDoubleFunction<ToDoubleFunction<Contrast>> of =
                figure -> Quantiles.of(contrasts.stream().mapToDouble(figure).toArray(), share);
        return new Contrast(
                of.applyAsDouble(Contrast::min),
                of.applyAsDouble(Contrast::max),
                of.applyAsDouble(Contrast::relative),
                of.applyAsDouble(Contrast::spread),
                of.applyAsDouble(Contrast::nearness));
    }
}
