package dev.kith.learn.diagnose;

import dev.kith.Metric;
import dev.kith.Vectors;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * The contrasts of many points.
 *
 * @param low the tenth percentile of each figure
 * @param median the median of each figure
 * @param high the ninetieth percentile of each figure
 * @param histogram the share of all distances in each step of {@link #BIN_WIDTH}, in units of their point's median
 *     distance; distances beyond the last step are in none
 */
public record ContrastSummary(Contrast low, Contrast median, Contrast high, List<Double> histogram) {
    /** The width of a step of the histogram. */
    public static final double BIN_WIDTH = 0.025;

    private static final int BINS = 100;

    /** Measures the distances from each point to all rows. */
    public static ContrastSummary measure(Vectors points, Vectors rows, Metric metric) {
        List<Contrast> contrasts = new ArrayList<>();
        int[] counts = new int[BINS + 1];
        for (int point = 0; point < points.size(); point++) {
            double[] distances = metric.distances(points.row(point), rows);
            Contrast contrast = Contrast.of(distances);
            contrasts.add(contrast);
            tally(distances, contrast.min() / contrast.nearness(), counts);
        }
        double total = Arrays.stream(counts).asLongStream().sum();
        return new ContrastSummary(
                Contrast.quantile(contrasts, 0.1),
                Contrast.quantile(contrasts, 0.5),
                Contrast.quantile(contrasts, 0.9),
                Arrays.stream(counts, 0, BINS).mapToObj(count -> count / total).toList());
    }

    private static void tally(double[] distances, double median, int[] counts) {
        for (double distance : distances) {
            if (distance > 0) {
                counts[Math.min(BINS, (int) (distance / median / BIN_WIDTH))]++;
            }
        }
    }
}
