package dev.kith.internal.graph;

import dev.kith.internal.kernel.DenseKernel;
import dev.kith.internal.linalg.Sampling;
import dev.kith.internal.store.Sections;
import java.util.Arrays;

/**
 * How far a graph's points lie from the origin.
 *
 * @param inner the length that one point in a hundred is shorter than
 * @param outer the length that one point in a hundred is longer than
 * @param radius a length that most points are within or, under dot product, all but outliers
 */
record Extent(float inner, float outer, float radius) {
    private static final int SAMPLE = 1024;

    static Extent of(NodePoints points, boolean isDot, long seed) {
        float[] origin = new float[points.dimensions()];
        float[] point = new float[points.dimensions()];
        float[] stripes = new float[DenseKernel.STRIPES];
        double[] lengths = Arrays.stream(Sampling.stratified(points.size(), SAMPLE, seed))
                .mapToDouble(node -> Math.sqrt(points.subtract(node, origin, point, stripes)))
                .sorted()
                .toArray();
        float radius = isDot ? 4 * quantile(lengths, 0.997) : 1.2f * quantile(lengths, 0.9);
        return new Extent(quantile(lengths, 0.01), quantile(lengths, 0.99), radius);
    }

    static Extent open(Sections sections) {
        float[] lengths = sections.floats("extent");
        return new Extent(lengths[0], lengths[1], lengths[2]);
    }

    void save(Sections sections) {
        sections.put("extent", new float[] {inner, outer, radius});
    }

    /** Whether a query of this squared length is like the points, on which a recall is calibrated. */
    boolean isUsual(float square) {
        return square >= inner * inner && square <= outer * outer;
    }

    private static float quantile(double[] sorted, double share) {
        return (float) sorted[(int) (sorted.length * share)];
    }
}
