package dev.kith.internal.cluster;

import dev.kith.internal.codec.CodeLayout;
import dev.kith.internal.exec.Workers;
import dev.kith.internal.linalg.Grouping;
import java.util.Arrays;
import java.util.Comparator;
import java.util.stream.IntStream;

/** Lloyd's algorithm. Each mean is summed by one thread in the order of its points, so threads change nothing. */
public final class KMeans {
    private static final int POINTS_PER_CHUNK = 512;
    private static final int CENTROIDS_PER_CHUNK = 16;

    /** Up to this many centroids, measuring all is as fast as a {@link CentroidIndex}. */
    static final int MAX_UNINDEXED = 128;

    /** About how many centroids are scanned to find a point's nearest. */
    private static final int BREADTH = 384;

    public interface Assignment {
        void accept(int point, int centroid, float square);
    }

    private KMeans() {}

    /** Clusters {@code size} points that are in random order around {@code count} centroids, at most as many. */
    public static Centroids fit(
            float[] points, int size, CodeLayout layout, int count, int iterations, Workers workers) {
        float[] means = layout.newPoints(count);
        System.arraycopy(points, 0, means, 0, count * layout.stride());
        Centroids cells = null;
        for (int iteration = 0; iteration < iterations; iteration++) {
            workers.listener().report("clustering", iteration, iterations);
            int[] nearest;
            if (count <= MAX_UNINDEXED) {
                nearest = nearest(points, size, new Centroids(layout, means), workers);
            } else {
                CentroidIndex index = cells == null
                        ? CentroidIndex.build(layout, means, workers)
                        : CentroidIndex.build(means, cells, workers);
                cells = index.cells();
                nearest = nearest(points, size, index, workers);
            }
            Grouping clusters = Grouping.of(nearest, count, new int[size], workers);
            workers.silent()
                    .run(
                            "clustering",
                            count,
                            CENTROIDS_PER_CHUNK,
                            () -> (from, to) -> average(points, layout.stride(), clusters, from, to, means));
            if (iteration + 2 < iterations) {
                rebalance(points, layout.stride(), clusters, count, means);
            }
        }
        workers.listener().report("clustering", iterations, iterations);
        return new Centroids(layout, means);
    }

    /** The nearest centroid of each point. */
    static int[] nearest(float[] points, int size, Centroids centroids, Workers workers) {
        int[] nearest = new int[size];
        workers.silent().run("clustering", size, workers.evenChunk(size, POINTS_PER_CHUNK), () -> {
            CentroidRanker ranker = new CentroidRanker(centroids);
            return (from, to) -> assign(ranker, points, from, to, (point, centroid, _) -> nearest[point] = centroid);
        });
        return nearest;
    }

    private static int[] nearest(float[] points, int size, CentroidIndex index, Workers workers) {
        int[] nearest = new int[size];
        workers.silent().run("clustering", size, POINTS_PER_CHUNK, () -> {
            CentroidSearcher searcher = new CentroidSearcher(index);
            return (from, to) -> searcher.search(
                    points,
                    IntStream.range(from, to).toArray(),
                    to - from,
                    1,
                    BREADTH,
                    (point, found) -> nearest[point] = found.centroids[0]);
        });
        return nearest;
    }

    /** Reports the nearest centroid of each point of a range. */
    public static void assign(CentroidRanker ranker, float[] points, int from, int to, Assignment assignment) {
        for (int first = from; first < to; first += CentroidRanker.GROUP) {
            int group = Math.min(CentroidRanker.GROUP, to - first);
            ranker.measure(points, first, group);
            for (int member = 0; member < group; member++) {
                int centroid = ranker.nearest(member);
                assignment.accept(first + member, centroid, ranker.square(member, centroid));
            }
        }
    }

    private static void average(float[] points, int stride, Grouping clusters, int from, int to, float[] means) {
        float[] point = new float[stride];
        float[] total = new float[stride];
        for (int cluster = from; cluster < to; cluster++) {
            if (clusters.size(cluster) == 0) {
                continue;
            }
            Arrays.fill(total, 0);
            float share = 1f / clusters.size(cluster);
            for (int member = clusters.starts()[cluster]; member < clusters.starts()[cluster + 1]; member++) {
                System.arraycopy(points, clusters.items()[member] * stride, point, 0, stride);
                for (int i = 0; i < stride; i++) {
                    total[i] += share * point[i];
                }
            }
            System.arraycopy(total, 0, means, cluster * stride, stride);
        }
    }

    /**
     * Moves the centroids of the smallest clusters into the largest, a little way from their means toward a member. In
     * many dimensions a centroid that starts on a lone point stays there, while one near the middle takes all.
     */
    private static void rebalance(float[] points, int stride, Grouping clusters, int count, float[] means) {
        int[] bySize = IntStream.range(0, count)
                .boxed()
                .sorted(Comparator.comparingInt(clusters::size))
                .mapToInt(Integer::intValue)
                .toArray();
        for (int small = 0, large = count - 1;
                small < large && 8 * clusters.size(bySize[small]) < clusters.size(bySize[large]);
                small++, large--) {
            int member = clusters.items()[clusters.starts()[bySize[large]]] * stride;
            for (int i = 0; i < stride; i++) {
                float mean = means[bySize[large] * stride + i];
                float nudge = (points[member + i] - mean) / 8;
                means[bySize[small] * stride + i] = mean + nudge;
                means[bySize[large] * stride + i] = mean - nudge;
            }
        }
    }
}
