package dev.kith.internal.graph;

import dev.kith.internal.kernel.DenseKernel;
import java.util.Arrays;
import java.util.BitSet;

/**
 * What a graph's builder takes from one k-means list.
 *
 * @param mean the mean point of its nodes
 * @param isTight whether it is so small, beside its distance from the origin, that it is coded relative to its mean
 * @param isWellConnected whether its nodes have their nearest neighbours in so many lists that some of those have entries
 * @param entry the node nearest to the mean or, under dot product, the longest; -1 in an empty list
 */
record ListSummary(float[] mean, boolean isTight, boolean isWellConnected, int entry) {
    /** The ratio of the squared distances of a tight list's mean from the origin, and from its nodes. */
    private static final float TIGHTNESS = 16;

    /** A well-connected list reaches one list in this many, by the first few edges of its nodes. */
    private static final int LISTS_PER_REACHED = 12;

    private static final int FIRST_EDGES = 2;

    /** @param starts the first node of each list */
    static ListSummary of(NodePoints points, GraphLayer edges, int[] starts, int list, boolean isDot) {
        int from = starts[list];
        int to = starts[list + 1];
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
        boolean isTight = DenseKernel.INSTANCE.dot(mean, 0, mean, 0, mean.length, stripes) > TIGHTNESS * spread;
        return new ListSummary(mean, isTight, LISTS_PER_REACHED * reach(edges, starts, list) >= starts.length, entry);
    }

    private static int reach(GraphLayer edges, int[] starts, int list) {
        BitSet reached = new BitSet(starts.length);
        for (int node = starts[list]; node < starts[list + 1]; node++) {
            for (int slot = 0; slot < FIRST_EDGES && edges.get(node, slot) >= 0; slot++) {
                int found = Arrays.binarySearch(starts, edges.get(node, slot));
                reached.set(found >= 0 ? found : -found - 2);
            }
        }
        return reached.cardinality();
    }
}
