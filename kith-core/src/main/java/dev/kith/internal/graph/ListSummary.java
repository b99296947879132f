package dev.kith.internal.graph;

import dev.kith.internal.kernel.DenseKernel;

/**
 * What a graph's builder takes from one k-means list.
 *
 * @param mean the mean point of its nodes
 * @param isTight whether it is so small, beside its distance from the origin, that it is coded relative to its mean
 * @param entry the node nearest to the mean or, under dot product, the longest; -1 in an empty list
 */
record ListSummary(float[] mean, boolean isTight, int entry) {
    /** The ratio of the squared distances of a tight list's mean from the origin, and from its nodes. */
    private static final float TIGHTNESS = 16;

    static ListSummary of(NodePoints points, int from, int to, boolean isDot) {
        float[] mean = new float[points.dimensions()];
        float[] point = new float[mean.length];
        float[] stripes = new float[DenseKernel.STRIPES];
        float share = 1f / (to - from);
        for (int node = from; node < to && !isDot; node++) {
            points.read(node, point);
            for (int i = 0; i < mean.length; i++) {
                mean[i] += share * point[i];
            }
        }
        int entry = -1;
        float best = Float.POSITIVE_INFINITY;
        float spread = 0;
        for (int node = from; node < to; node++) {
            float square = points.subtract(node, mean, point, stripes);
            spread += share * square;
            if ((isDot ? -square : square) < best) {
                best = isDot ? -square : square;
                entry = node;
            }
        }
        return new ListSummary(
                mean, DenseKernel.INSTANCE.dot(mean, 0, mean, 0, mean.length, stripes) > TIGHTNESS * spread, entry);
    }
}
