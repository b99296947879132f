package dev.kith.learn.diagnose;

import dev.kith.Vectors;
import dev.kith.learn.Targets;
import dev.kith.learn.internal.numeric.ColumnSummary;
import dev.kith.learn.internal.numeric.RandomDraws;
import dev.kith.learn.internal.relevance.TargetSimilarity;
import java.util.Arrays;
import java.util.SplittableRandom;
import java.util.stream.IntStream;

/**
 * How well neighbours agree on the target. Two classes agree if they are the same; two numbers agree by 1 less the gap
 * between their percentiles, which is 2/3 by chance.
 *
 * @param neighbors the mean agreement of a row with its k nearest
 * @param chance its mean agreement with any other rows
 * @param isClear whether the lead is more than luck
 */
public record Agreement(double neighbors, double chance, boolean isClear) {
    private static final int SHUFFLES = 100;
    private static final double STANDARD_ERRORS = 3.5;

    /** Luck is measured by shuffling the targets over the same neighbours, since one hub's target sways many rows. */
    static Agreement measure(DistinctSample sample, Targets all, int k, SplittableRandom random) {
        Targets targets = all.select(sample.numbers());
        int[] known = IntStream.range(0, sample.size())
                .filter(row -> !targets.isMissing(row))
                .toArray();
        int[][] neighbors = Arrays.stream(known)
                .mapToObj(row -> Arrays.stream(sample.neighbors().get(row).ids(), 0, k)
                        .mapToInt(id -> Arrays.binarySearch(known, (int) id))
                        .filter(other -> other >= 0)
                        .toArray())
                .toArray(int[][]::new);
        TargetSimilarity likeness = TargetSimilarity.of(targets.select(known));
        double found =
                mean(likeness, neighbors, IntStream.range(0, known.length).toArray());
        double[] shuffled = new double[SHUFFLES];
        Arrays.setAll(shuffled, _ -> mean(likeness, neighbors, RandomDraws.permutation(known.length, random)));
        ColumnSummary luck = ColumnSummary.of(Vectors.of(shuffled, 1));
        return new Agreement(found, luck.means()[0], found > luck.means()[0] + STANDARD_ERRORS * luck.deviations()[0]);
    }

    /** The mean agreement of neighbours when each row has the target of the row that {@code owner} gives. */
    private static double mean(TargetSimilarity likeness, int[][] neighbors, int[] owner) {
        double sum = 0;
        long pairs = 0;
        for (int row = 0; row < neighbors.length; row++) {
            for (int other : neighbors[row]) {
                sum += likeness.between(owner[row], owner[other]);
                pairs++;
            }
        }
        return sum / Math.max(1, pairs);
    }
}
