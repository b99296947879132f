package dev.kith.learn.internal.relevance;

import dev.kith.learn.Labels;
import dev.kith.learn.Targets;
import dev.kith.learn.Values;
import dev.kith.learn.internal.numeric.Quantiles;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Rows that are alike in one target: its classes, or slices of a numeric target that hold about equally many rows.
 *
 * @param of each row's group
 * @param sizes the rows in each group, which may be none
 */
public record TargetGroups(int[] of, int[] sizes) {
    private static final int SLICES = 4;

    /** One grouping for each target. No target may be missing. */
    public static List<TargetGroups> of(Targets targets) {
        return switch (targets) {
            case Labels<?> labels ->
                List.of(count(labels.codes(), labels.classes().size()));
            case Values values ->
                IntStream.range(0, values.width())
                        .mapToObj(target -> slice(Quantiles.ranks(values.column(target))))
                        .toList();
        };
    }

    private static TargetGroups slice(double[] ranks) {
        return count(
                Arrays.stream(ranks).mapToInt(rank -> (int) (rank * SLICES)).toArray(), SLICES);
    }

    private static TargetGroups count(int[] groups, int count) {
        int[] sizes = new int[count];
        for (int group : groups) {
            sizes[group]++;
        }
        return new TargetGroups(groups, sizes);
    }
}
