package dev.kith.learn.internal.relevance;

import dev.kith.Vectors;
import dev.kith.learn.Step.Training;
import dev.kith.learn.internal.numeric.ColumnSummary;
import dev.kith.learn.internal.numeric.FloatMatrix;
import dev.kith.learn.internal.numeric.RandomDraws;
import java.util.Arrays;
import java.util.Comparator;
import java.util.SplittableRandom;
import java.util.function.BiFunction;
import java.util.stream.IntStream;

/**
 * How much each column tells about a target. No score depends on a column's unit. With several targets, a column gets
 * its best score.
 *
 * @param strength what ranks the columns: about 0 for one that tells nothing
 * @param evidence how many standard errors the strength lies above chance
 */
public record Relevance(double[] strength, double[] evidence) {
    private static final int MAX_NUMBERS = 4_000_000;
    private static final int ENOUGH_ROWS = 2_000;
    private static final int MAX_ROWS = 20_000;

    /** Scores each column alone, by the share of its variance that lies between the target's groups. */
    public static Relevance univariate(Training training) {
        return best(training, Anova::score);
    }

    /** Scores each column among the others, by ReliefF. */
    public static Relevance relief(Training training) {
        return best(training, (rows, groups) -> Relief.score(rows, groups, training.seed(), training.threads()));
    }

    /** The columns, the strongest first. */
    public int[] ranking() {
        return IntStream.range(0, strength.length)
                .boxed()
                .sorted(Comparator.comparingDouble(column -> -strength[column]))
                .mapToInt(column -> column)
                .toArray();
    }

    /** Whether a column's evidence is clearly more than the best of as many useless columns would show. */
    public boolean isClear(int column) {
        return evidence[column] > 1 + Math.sqrt(2 * Math.log(strength.length + 2));
    }

    private static Relevance best(Training training, BiFunction<FloatMatrix, TargetGroups, Relevance> scorer) {
        int affordable = Math.clamp(MAX_NUMBERS / training.rows().dimensions(), ENOUGH_ROWS, MAX_ROWS);
        int[] some = RandomDraws.subset(training.rows().size(), affordable, new SplittableRandom(training.seed()));
        Vectors rows = training.rows().select(some);
        ColumnSummary summary = ColumnSummary.of(rows);
        FloatMatrix standard = summary.centre(rows, summary.standardizing());
        return TargetGroups.of(training.targets().select(some)).stream()
                .map(groups -> scorer.apply(standard, groups))
                .reduce((one, other) ->
                        new Relevance(max(one.strength, other.strength), max(one.evidence, other.evidence)))
                .orElseThrow();
    }

    private static double[] max(double[] one, double[] other) {
        double[] larger = new double[one.length];
        Arrays.setAll(larger, i -> Math.max(one[i], other[i]));
        return larger;
    }
}
