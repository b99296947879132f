package dev.kith.internal.flat;

import dev.kith.internal.cluster.CentroidRanker;
import dev.kith.internal.cluster.Centroids;
import dev.kith.internal.cluster.KMeans;
import dev.kith.internal.codec.QuantizerTransform;
import dev.kith.internal.engine.BuildContext;
import dev.kith.internal.kernel.DenseKernel;
import dev.kith.internal.linalg.Sampling;
import dev.kith.internal.store.Rows;
import java.util.Arrays;

/** Tells rows that lie about equally far from each other, so that k-means lists would rule none of them out. */
final class Isotropy {
    private static final int SAMPLE = 1024;
    private static final int QUERIES = 3 * CentroidRanker.GROUP;

    /** Then a typical row's nearest in a sample is farther than the centre of all rows, by this factor in squares. */
    private static final double MIN_RATIO = 0.8;

    private Isotropy() {}

    static boolean holds(Rows rows, QuantizerTransform transform, BuildContext context) {
        int[] sample = Sampling.stratified(rows.size(), SAMPLE + QUERIES, context.seed());
        float[] points = transform.points(rows, sample, context.workers());
        int stride = transform.layout().stride();
        CentroidRanker ranker = new CentroidRanker(
                new Centroids(transform.layout(), Arrays.copyOfRange(points, QUERIES * stride, points.length)));
        float[] stripes = new float[DenseKernel.STRIPES];
        int[] lonely = {0};
        KMeans.assign(ranker, points, 0, QUERIES, (point, _, square) -> {
            float own = DenseKernel.INSTANCE.dot(points, point * stride, points, point * stride, stride, stripes);
            lonely[0] += square > MIN_RATIO * own ? 1 : 0;
        });
        return 4 * lonely[0] >= 3 * QUERIES;
    }
}
