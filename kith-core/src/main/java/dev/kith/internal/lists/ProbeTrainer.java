package dev.kith.internal.lists;

import dev.kith.internal.cluster.CentroidIndex;
import dev.kith.internal.cluster.CentroidRanker;
import dev.kith.internal.cluster.Centroids;
import dev.kith.internal.codec.ListScorer;
import dev.kith.internal.codec.PointSource;
import dev.kith.internal.collect.CandidateBuffer;
import dev.kith.internal.exec.Workers;
import dev.kith.internal.linalg.Sampling;
import java.util.Arrays;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/** Sets the thresholds of a {@link ProbeRule} by searching for sample rows. */
public final class ProbeTrainer {
    private static final int SAMPLE = 128;
    private static final int PROBES = 16;

    /** A sample row's neighbours within this share of its centroid's squared distance are copies, which a query lacks. */
    private static final float COPY_SHARE = 0.02f;

    private static final int MAX_COPIES = 64;

    private ProbeTrainer() {}

    /** Fits the thresholds on sample rows, by the distance to their neighbour of the rank {@code keep}. */
    public static ProbeRule fit(
            PointSource source,
            CentroidIndex index,
            float[] radii,
            Supplier<ListScorer> scorers,
            int keep,
            long seed,
            Workers workers) {
        int lists = index.count();
        int[] sample = Sampling.stratified(source.size(), SAMPLE, seed + 1);
        ProbeRule always = ProbeRule.always(radii);
        Centroids centroids = new Centroids(index.layout(), index.points());
        float[] needs = new float[sample.length * lists];
        workers.silent().run("probing", sample.length, CentroidRanker.GROUP, () -> {
            PointSource.Reader reader = source.reader();
            ListSearcher searcher = new ListSearcher(index, always, scorers.get());
            CentroidRanker ranker = new CentroidRanker(centroids);
            return (from, to) -> {
                float[] points = reader.read(sample, from, to);
                searcher.searchNearest(points, to - from, keep + MAX_COPIES, PROBES);
                ranker.measure(points, 0, to - from);
                for (int i = 0; i < to - from; i++) {
                    int nearest = ranker.nearest(i);
                    float least = ranker.square(i, nearest);
                    float limit = keyOfRank(searcher.sink().finish(i), COPY_SHARE * least, keep);
                    for (int list = 0; list < lists; list++) {
                        needs[(from + i) * lists + list] = list == nearest
                                ? 0
                                : always.need(list, always.excess(list, ranker.square(i, list), least), least, limit);
                    }
                }
            };
        });
        Arrays.sort(needs);
        float[] thresholds = new float[lists];
        for (int effort = 1; effort <= lists; effort++) {
            thresholds[effort - 1] = Math.min(needs[effort * sample.length - 1], Float.MAX_VALUE);
        }
        return new ProbeRule(radii, thresholds);
    }

    private static float keyOfRank(CandidateBuffer candidates, float floor, int rank) {
        double[] keys = IntStream.range(0, candidates.size())
                .mapToDouble(candidates::key)
                .filter(key -> key > floor)
                .sorted()
                .toArray();
        return keys.length == 0 ? floor : (float) keys[Math.min(rank, keys.length) - 1];
    }
}
