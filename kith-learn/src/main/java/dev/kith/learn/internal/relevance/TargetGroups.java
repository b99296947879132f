package dev.kith.learn.internal.relevance;

import dev.kith.learn.Labels;
import dev.kith.learn.Targets;
import dev.kith.learn.Values;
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
                        .mapToObj(target -> slice(ranks(values, target)))
                        .toList();
        };
    }

    /** Each row's place from 0 to 1 in the order of a numeric target. Equal values share the middle of their places. */
    public static double[] ranks(Values values, int target) {
        double[] column = IntStream.range(0, values.size())
                .mapToDouble(row -> values.get(row, target) + 0.0)
                .toArray();
        double[] sorted = Arrays.stream(column).sorted().toArray();
        double[] middle = new double[sorted.length];
        for (int from = 0, to = 0; from < sorted.length; from = to) {
            while (to < sorted.length && sorted[to] == sorted[from]) {
                to++;
            }
            Arrays.fill(middle, from, to, (from + to) / 2.0 / sorted.length);
        }
        return Arrays.stream(column)
                .map(value -> middle[Arrays.binarySearch(sorted, value)])
                .toArray();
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
