package dev.kith.internal.cluster;

import dev.kith.internal.kernel.DenseKernel;

/**
 * Chooses a second list for a row (Sun et al., "SOAR: improved indexing for approximate nearest neighbor search", 2023).
 * A query misses the first list when it lies along the row's residual, so the second residual should be short and at a
 * right angle to the first. Not thread-safe.
 */
final class SpillChooser {
    /** How many of the nearest centroids are tried. */
    static final int CANDIDATES = 8;

    /** A row stays in one list if the second would cost more than this many times its squared residual. */
    private static final float MAX_LOSS = 100f;

    private static final float LAMBDA = 1f;

    private final float[] centroids;
    private final int stride;
    private final float[] first;
    private final float[] stripes = new float[DenseKernel.STRIPES];

    SpillChooser(CentroidIndex index) {
        this.centroids = index.points();
        this.stride = index.layout().stride();
        this.first = new float[stride];
    }

    /** The place of the second list among the nearest, given that of the first; or -1. */
    int choose(float[] points, int point, CentroidSearcher.Nearest nearest, int best) {
        DenseKernel dense = DenseKernel.INSTANCE;
        float square = dense.subtract(
                points, point * stride, centroids, nearest.centroids[best] * stride, stride, first, stripes);
        float own = dense.dot(first, 0, points, point * stride, stride, stripes);
        int second = -1;
        float leastLoss = MAX_LOSS * square;
        for (int i = 0; i < nearest.count; i++) {
            if (i != best && nearest.squares[i] < leastLoss) {
                float along = own - dense.dot(first, 0, centroids, nearest.centroids[i] * stride, stride, stripes);
                float loss = nearest.squares[i] + LAMBDA * along * (along / square);
                if (loss < leastLoss) {
                    leastLoss = loss;
                    second = i;
                }
            }
        }
        return second;
    }
}
