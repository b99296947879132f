package dev.kith.internal.ivf;

import dev.kith.internal.cluster.CentroidRanker;
import dev.kith.internal.cluster.ListAssignment;
import dev.kith.internal.codec.QuantizerTransform;
import dev.kith.internal.engine.BuildContext;
import dev.kith.internal.kernel.DenseKernel;
import dev.kith.internal.linalg.Sampling;
import dev.kith.internal.store.Rows;
import dev.kith.internal.store.Sections;
import java.util.Arrays;

/**
 * Decides which lists a query probes. A typical query probes as many as its effort. One that lies among many lists
 * probes more, and one that lies deep in a list probes fewer, which reaches the same recall on fewer rows.
 *
 * <p>A list's <em>score</em> is its centroid's squared distance plus a handicap, since the rows of a wide list lie
 * farther away than its centroid suggests. The list of rank r is probed if its score exceeds the best by a share that,
 * times the root of r, is within the effort's <em>reach</em>.
 *
 * @param reaches for each effort from 1 on, what the median row would need to probe that many lists
 */
record ProbeSelector(float[] handicaps, float[] reaches) {
    private static final float SHARE_OF_SPREAD = 0.3f;

    /** No query probes more than this many times its effort, or fewer than its effort divided by this. */
    private static final int LATITUDE = 4;

    private static final int BISECTIONS = 6;
    private static final int SAMPLE = 127;

    static ProbeSelector fit(Rows rows, QuantizerTransform transform, ListAssignment assignment, BuildContext context) {
        int lists = assignment.centroids().count();
        ProbeSelector probeSelector = new ProbeSelector(new float[lists], new float[lists]);
        for (int list = 0; list < lists; list++) {
            probeSelector.handicaps[list] = SHARE_OF_SPREAD * assignment.spreads()[list];
        }
        int[] sample = Sampling.stratified(rows.size(), SAMPLE, context.seed() + 1);
        float[] points = transform.points(rows, sample, context.workers());
        CentroidRanker ranker = new CentroidRanker(assignment.centroids());
        float[][] needs = new float[lists][sample.length];
        for (int row = 0; row < sample.length; row++) {
            ranker.measure(points, row, 1);
            float[] scores = Arrays.copyOf(ranker.scores(0, probeSelector.handicaps), lists);
            Arrays.sort(scores);
            float best = Math.max(scores[0], Float.MIN_NORMAL);
            for (int rank = 1; rank < lists; rank++) {
                needs[rank][row] = Math.max(0, scores[rank] - best) / best * (float) Math.sqrt(rank + 1);
            }
        }
        for (int rank = 0; rank < lists; rank++) {
            Arrays.sort(needs[rank]);
            probeSelector.reaches[rank] = Math.min(needs[rank][sample.length / 2], Float.MAX_VALUE);
        }
        return probeSelector;
    }

    static ProbeSelector open(Sections sections) {
        return new ProbeSelector(sections.floats("handicaps"), sections.floats("reaches"));
    }

    void save(Sections sections) {
        sections.put("handicaps", handicaps).put("reaches", reaches);
    }

    /** Writes the lists for a member of the ranker's group, the best first, and returns their number. */
    int choose(CentroidRanker ranker, int member, int effort, int[] into, int at) {
        float[] scores = ranker.scores(member, handicaps);
        int count = effort >= reaches.length ? reaches.length : count(scores, effort);
        ranker.least(scores, count, into, at);
        return count;
    }

    private int count(float[] scores, int effort) {
        float best = DenseKernel.INSTANCE.least(scores, scores.length);
        double reach = (double) reaches[effort - 1] * best;
        double fewest = Math.ceilDiv(effort, LATITUDE);
        double most = Math.min(reaches.length, LATITUDE * effort);
        for (int step = 0; step < BISECTIONS && most - fewest >= 0.5; step++) {
            double middle = Math.sqrt(fewest * most);
            float limit = (float) Math.min(best + reach / Math.sqrt(middle), Float.MAX_VALUE);
            if (DenseKernel.INSTANCE.countAtMost(scores, scores.length, limit) >= middle) {
                fewest = middle;
            } else {
                most = middle;
            }
        }
        return (int) most;
    }
}
