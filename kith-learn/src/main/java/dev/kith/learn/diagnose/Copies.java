package dev.kith.learn.diagnose;

import dev.kith.learn.Labels;
import dev.kith.learn.Targets;
import dev.kith.learn.Values;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The rows that repeat, counted in the whole table.
 *
 * @param duplicates the rows that equal an earlier one in every column
 * @param conflicts the duplicates whose target differs from that of the first such row with a target
 * @param zeroRows the rows that are 0 in every column
 * @param examples the first few conflicts or, if there are none, the first few duplicates
 * @param zeroExamples the first few rows of zeros
 */
public record Copies(int duplicates, int conflicts, int zeroRows, List<Pair> examples, List<Integer> zeroExamples) {
    private static final int LISTED = 5;

    /** Two equal rows. */
    public record Pair(int first, int copy) {}

    static Copies measure(TableScan scan, @Nullable Targets targets) {
        int duplicates = 0;
        int conflicts = 0;
        int zeroRows = 0;
        List<Integer> zeros = new ArrayList<>();
        List<Pair> copies = new ArrayList<>();
        List<Pair> conflicting = new ArrayList<>();
        // For each first copy, the first row like it that has a target.
        int[] witnesses = scan.firstCopy().clone();
        for (int row = 0; row < scan.firstCopy().length; row++) {
            int first = scan.firstCopy()[row];
            if (first == scan.zeroRow() && zeroRows++ < LISTED) {
                zeros.add(row);
            }
            if (first != row && duplicates++ < LISTED) {
                copies.add(new Pair(first, row));
            }
            if (targets != null && targets.isMissing(witnesses[first])) {
                witnesses[first] = row;
            }
            if (targets != null && differ(targets, witnesses[first], row) && conflicts++ < LISTED) {
                conflicting.add(new Pair(witnesses[first], row));
            }
        }
        return new Copies(
                duplicates, conflicts, zeroRows, List.copyOf(conflicts > 0 ? conflicting : copies), List.copyOf(zeros));
    }

    private static boolean differ(Targets targets, int one, int other) {
        return !targets.isMissing(one)
                && !targets.isMissing(other)
                && switch (targets) {
                    case Labels<?> labels -> labels.code(one) != labels.code(other);
                    case Values values ->
                        IntStream.range(0, values.width()).anyMatch(i -> values.get(one, i) != values.get(other, i));
                };
    }
}
