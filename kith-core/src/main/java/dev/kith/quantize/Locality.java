package dev.kith.quantize;

import dev.kith.kernel.Element;
import dev.kith.search.Grouping;
import dev.kith.search.Space;
import dev.kith.search.Workers;
import dev.kith.store.Rows;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Orders a batch by the nearest of a few centres, so that each query finds most of what it reads in the cache. */
public final class Locality {
    private static final int QUERIES_PER_GROUP = 16;
    private static final int MOST_GROUPS = 128;
    private static final int QUERIES_PER_CHUNK = 64;

    private Locality() {}

    /**
     * The order, or null for a small batch.
     *
     * @param points points of the embedding in random order, of which the first serve as the centres
     */
    public static int @Nullable [] order(Rows queries, Embedding embedding, float[] points, Workers workers) {
        Shape shape = embedding.shape();
        int groups =
                Math.min(Math.min(MOST_GROUPS, queries.size() / QUERIES_PER_GROUP), points.length / shape.stride());
        if (groups < 2) {
            return null;
        }
        Centres centres = new Centres(shape, Arrays.copyOf(points, groups * shape.stride()));
        int[] nearest = new int[queries.size()];
        workers.silent().run("ordering", nearest.length, QUERIES_PER_CHUNK, () -> {
            Space.Probe probe = new Space.Probe(embedding.space(), Element.DOUBLE);
            Embedder embedder = new Embedder(embedding);
            CentreRanker ranker = new CentreRanker(centres);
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
