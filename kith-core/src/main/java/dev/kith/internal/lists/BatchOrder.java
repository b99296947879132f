package dev.kith.internal.lists;

import dev.kith.internal.cluster.CentroidRanker;
import dev.kith.internal.cluster.Centroids;
import dev.kith.internal.cluster.KMeans;
import dev.kith.internal.codec.CodeLayout;
import dev.kith.internal.codec.PointTransformer;
import dev.kith.internal.codec.QuantizerTransform;
import dev.kith.internal.exec.Workers;
import dev.kith.internal.kernel.RowEncoding;
import dev.kith.internal.linalg.Grouping;
import dev.kith.internal.metric.MetricTransform;
import dev.kith.internal.store.Rows;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Orders a batch by the nearest of a few centroids, so that each query finds most of what it reads in the cache. */
public final class BatchOrder {
    private static final int QUERIES_PER_GROUP = 16;
    private static final int MAX_GROUPS = 128;
    private static final int QUERIES_PER_CHUNK = 64;

    private BatchOrder() {}

    /**
     * The order, or null for a small batch.
     *
     * @param points points of the transform in random order, of which the first serve as the centroids
     */
    public static int @Nullable [] order(Rows queries, QuantizerTransform transform, float[] points, Workers workers) {
        CodeLayout layout = transform.layout();
        int groups =
                Math.min(Math.min(MAX_GROUPS, queries.size() / QUERIES_PER_GROUP), points.length / layout.stride());
        if (groups < 2) {
            return null;
        }
        Centroids centroids = new Centroids(layout, Arrays.copyOf(points, groups * layout.stride()));
        int[] nearest = new int[queries.size()];
        workers.silent().run("ordering", nearest.length, QUERIES_PER_CHUNK, () -> {
            MetricTransform.Probe probe = new MetricTransform.Probe(transform.space(), RowEncoding.DOUBLE);
            PointTransformer transformer = new PointTransformer(transform);
            CentroidRanker ranker = new CentroidRanker(centroids);
            double[] query = new double[queries.dimensions()];
            return (from, to) -> {
                transformer.start(to - from);
                for (int i = from; i < to; i++) {
                    transformer.add(probe.bind(queries.read(i, query)));
                }
                KMeans.assign(
                        ranker,
                        transformer.finish(),
                        0,
                        to - from,
                        (point, centroid, _) -> nearest[from + point] = centroid);
            };
        });
        return Grouping.of(nearest, nearest.length, groups).items();
    }
}
