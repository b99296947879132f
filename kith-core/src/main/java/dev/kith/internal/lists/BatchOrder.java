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

/** Orders a batch by the nearest of a few centres, so that each query finds most of what it reads in the cache. */
public final class BatchOrder {
    private static final int QUERIES_PER_GROUP = 16;
    private static final int MOST_GROUPS = 128;
    private static final int QUERIES_PER_CHUNK = 64;

    private BatchOrder() {}

    /**
     * The order, or null for a small batch.
     *
     * @param points points of the embedding in random order, of which the first serve as the centres
     */
    public static int @Nullable [] order(Rows queries, QuantizerTransform embedding, float[] points, Workers workers) {
        CodeLayout shape = embedding.shape();
        int groups =
                Math.min(Math.min(MOST_GROUPS, queries.size() / QUERIES_PER_GROUP), points.length / shape.stride());
        if (groups < 2) {
            return null;
        }
        Centroids centres = new Centroids(shape, Arrays.copyOf(points, groups * shape.stride()));
        int[] nearest = new int[queries.size()];
        workers.silent().run("ordering", nearest.length, QUERIES_PER_CHUNK, () -> {
            MetricTransform.Probe probe = new MetricTransform.Probe(embedding.space(), RowEncoding.DOUBLE);
            PointTransformer embedder = new PointTransformer(embedding);
            CentroidRanker ranker = new CentroidRanker(centres);
            double[] query = new double[queries.dimensions()];
            return (from, to) -> {
                embedder.start(to - from);
                for (int i = from; i < to; i++) {
                    embedder.add(probe.bind(queries.read(i, query)));
                }
                KMeans.assign(
                        ranker, embedder.finish(), 0, to - from, (point, centre, _) -> nearest[from + point] = centre);
            };
        });
        return Grouping.of(nearest, nearest.length, groups).items();
    }
}
