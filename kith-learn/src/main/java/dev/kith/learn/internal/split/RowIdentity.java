package dev.kith.learn.internal.split;

import dev.kith.internal.exec.Workers;
import dev.kith.learn.Dataset;
import dev.kith.learn.Inputs;
import dev.kith.learn.Labels;
import dev.kith.learn.Targets;
import dev.kith.learn.Values;
import dev.kith.learn.internal.numeric.DuplicateRows;
import dev.kith.learn.internal.numeric.KeySort;
import java.util.Arrays;
import java.util.Locale;
import java.util.stream.IntStream;

/**
 * What tells rows apart by their features alone.
 *
 * @param hashes for each row, a hash that does not depend on the other rows or on the letter case of its categories
 * @param firstCopy for each row, the first row with the same features
 */
public record RowIdentity(long[] hashes, int[] firstCopy) {
    public static RowIdentity of(Inputs inputs, Workers workers) {
        long[] hashes = inputs.numbers()
                .map(numbers -> DuplicateRows.hashes(numbers, workers))
                .orElseGet(() -> new long[inputs.size()]);
        for (int column = 0; column < inputs.textNames().size(); column++) {
            Labels<String> text = inputs.text(column);
            int[] ofCode = text.classes().stream()
                    .mapToInt(name -> name.toLowerCase(Locale.ROOT).hashCode())
                    .toArray();
            Arrays.setAll(
                    hashes, row -> DuplicateRows.mix(hashes[row], text.isMissing(row) ? -1 : ofCode[text.code(row)]));
        }
        return new RowIdentity(hashes, DuplicateRows.firstCopies(hashes, (one, other) -> areEqual(inputs, one, other)));
    }

    /**
     * The rows in a random order that depends on the seed and on what they hold, but not on where they stand. Rows with
     * equal features are told apart by their place among those, in the order of their targets.
     */
    int[] shuffled(Dataset data, int[] rows, long seed) {
        int[] copies = new int[hashes.length];
        IntStream.of(rows).forEach(row -> copies[firstCopy[row]]++);
        int[] repeated =
                IntStream.of(rows).filter(row -> copies[firstCopy[row]] > 1).toArray();
        long[] keys = new long[hashes.length];
        IntStream.of(rows).forEach(row -> keys[row] = DuplicateRows.mix(hashes[row], seed));
        for (int row : KeySort.sorted(repeated, row -> rest(data, row))) {
            keys[row] = DuplicateRows.mix(keys[row], copies[firstCopy[row]]--);
        }
        return KeySort.sorted(rows, row -> keys[row]);
    }

    /** A hash of a row's target. */
    static long target(Targets targets, int row) {
        return switch (targets) {
            case Labels<?> labels -> labels.code(row);
            case Values values -> {
                long hash = 0;
                for (int target = 0; target < values.width(); target++) {
                    hash = DuplicateRows.mix(hash, Double.doubleToLongBits(values.get(row, target) + 0.0));
                }
                yield hash;
            }
        };
    }

    /** A hash of all that a row holds beside its features. */
    private static long rest(Dataset data, int row) {
        long hash = DuplicateRows.mix(target(data.targets(), row), Double.doubleToLongBits(data.weight(row)));
        return DuplicateRows.mix(hash, data.isGrouped() ? data.group(row) : Double.doubleToLongBits(data.time(row)));
    }

    private static boolean areEqual(Inputs inputs, int one, int other) {
        for (int column = inputs.numberNames().size(); column < inputs.columns(); column++) {
            Labels<String> text = inputs.text(column - inputs.numberNames().size());
            if (text.code(one) != text.code(other)) {
                return false;
            }
        }
        return inputs.numbers()
                .map(numbers -> DuplicateRows.areEqual(numbers, one, other))
                .orElse(true);
    }
}
