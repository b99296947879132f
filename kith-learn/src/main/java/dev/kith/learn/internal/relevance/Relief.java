package dev.kith.learn.internal.relevance;

import dev.kith.Index;
import dev.kith.Neighbors;
import dev.kith.Query;
import dev.kith.Vectors;
import dev.kith.learn.internal.numeric.FloatMatrix;
import dev.kith.learn.internal.numeric.RandomDraws;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;

/**
 * ReliefF (Kononenko, 1994). A column helps if a row differs in it more from its nearest rows of other groups, the
 * misses, than from those of its own, the hits. Since those rows are alike in the remaining columns, this sees columns
 * that matter only together.
 *
 * <p>Hits and misses are the same share of their groups, not the same number. So they lie equally far away when the
 * groups mean nothing, and a useless column scores 0 however uneven the groups are.
 */
final class Relief {
    private static final int ANCHORS = 1_000;
    private static final int MIN_NEIGHBORS = 20;
    private static final int MAX_NEIGHBORS = 50;

    /** Anchors share neighbours and are each other's, so their scores vary together by about this factor. */
    private static final double OVERLAP = 1.5;

    private final FloatMatrix rows;
    private final double[] sums;
    private final double[] squares;
    private final float[] margin;
    private final float[] one;
    private final float[] other;
    private int count;

    private Relief(FloatMatrix rows) {
        this.rows = rows;
        sums = new double[rows.columns()];
        squares = new double[sums.length];
        margin = new float[sums.length];
        one = new float[sums.length];
        other = new float[sums.length];
    }

    static Relevance score(FloatMatrix rows, TargetGroups groups, long seed, int threads) {
        Vectors table = Vectors.of(rows.values(), rows.columns());
        int[] anchors = RandomDraws.subset(rows.rows(), ANCHORS, new SplittableRandom(seed));
        Index index = Index.builder()
                .threads(threads)
                .expectedQueries(2L * anchors.length)
                .build(table);
        double share = (double) Math.clamp(rows.rows() / 10, MIN_NEIGHBORS, MAX_NEIGHBORS) / rows.rows();
        int[] groupOf = groups.of();
        Relief relief = new Relief(rows);
        for (int group :
                Arrays.stream(anchors).map(row -> groupOf[row]).distinct().toArray()) {
            int size = groups.sizes()[group];
            if (size == 1 || size == rows.rows()) {
                continue;
            }
            int[] members =
                    Arrays.stream(anchors).filter(row -> groupOf[row] == group).toArray();
            Vectors points = table.select(members);
            int hitCount = (int) Math.max(1, Math.round(share * (size - 1)));
            int missCount = (int) Math.max(1, Math.round(share * (rows.rows() - size)));
            List<Neighbors> hits =
                    index.searchAll(points, Query.nearest(hitCount + 1).where(id -> groupOf[(int) id] == group));
            List<Neighbors> misses =
                    index.searchAll(points, Query.nearest(missCount).where(id -> groupOf[(int) id] != group));
            for (int i = 0; i < members.length; i++) {
                relief.add(members[i], hits.get(i).without(members[i], hitCount), misses.get(i));
            }
        }
        return relief.result();
    }

    private void add(int anchor, Neighbors hits, Neighbors misses) {
        Arrays.fill(margin, 0);
        for (long miss : misses.ids()) {
            addGaps(anchor, (int) miss, 1f / misses.size());
        }
        for (long hit : hits.ids()) {
            addGaps(anchor, (int) hit, -1f / hits.size());
        }
        for (int column = 0; column < margin.length; column++) {
            sums[column] += margin[column];
            squares[column] += (double) margin[column] * margin[column];
        }
        count++;
    }

    private void addGaps(int anchor, int neighbor, float weight) {
        // Arrays that share their indexes let the compiler use vectors.
        System.arraycopy(rows.values(), anchor * rows.stride(), one, 0, one.length);
        System.arraycopy(rows.values(), neighbor * rows.stride(), other, 0, other.length);
        for (int column = 0; column < margin.length; column++) {
            margin[column] += weight * Math.abs(one[column] - other[column]);
        }
    }

    private Relevance result() {
        double[] strength =
                Arrays.stream(sums).map(sum -> sum / Math.max(1, count)).toArray();
        double[] evidence = new double[sums.length];
        Arrays.setAll(evidence, column -> {
            double scatter = squares[column] - sums[column] * strength[column];
            return sums[column] == 0
                    ? 0
                    : sums[column] / (OVERLAP * Math.sqrt(Math.max(scatter, squares[column] / count)));
        });
        return new Relevance(strength, evidence);
    }
}
