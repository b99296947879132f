package dev.kith.learn.table;

import dev.kith.io.Column;
import dev.kith.io.Features;
import dev.kith.learn.Labels;
import dev.kith.learn.internal.numeric.DuplicateRows;
import dev.kith.learn.internal.numeric.RandomDraws;
import dev.kith.learn.internal.split.DisjointSets;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The keys of a table that repeat, such as a patient's number. Their rows are alike in ways that a new row will not be,
 * so they stay in one fold.
 *
 * @param groups for each row, the number of its group; these do not depend on the order of the rows
 */
record RepeatedKeys(List<String> names, int[] groups, int count) {
    /** A key with fewer values, or with half of the rows in one, cannot fill the folds. */
    private static final int MIN_GROUPS = 5;

    /** Joins the rows that share any key, as far as that leaves enough groups. */
    static Optional<RepeatedKeys> find(Features features, Column target) {
        RepeatedKeys found = null;
        for (Column key : features.keys()) {
            if (key.width() != 1 || !repeats(key)) {
                continue;
            }
            int[] codes = codes(key);
            int[] joined = found == null ? codes : join(found.groups, codes);
            int[] sizes = new int[joined.length];
            int largest =
                    IntStream.of(joined).map(group -> ++sizes[group]).max().orElse(0);
            int count = (int) IntStream.of(sizes).filter(size -> size > 0).count();
            if (count >= MIN_GROUPS
                    && count < joined.length
                    && 2 * largest <= joined.length
                    && !namesClasses(codes, target)) {
                Stream<String> earlier = found == null ? Stream.of() : found.names.stream();
                found = new RepeatedKeys(
                        Stream.concat(earlier, Stream.of(key.name())).toList(), joined, count);
            }
        }
        return Optional.ofNullable(found);
    }

    DatasetNote note() {
        return new DatasetNote(
                DatasetNote.Topic.GROUPS,
                "Rows with the same " + String.join(" or ", names) + " stay in one fold (" + count + " groups)");
    }

    /** Most keys do not, and hashes tell so without a string for each row staying in memory. */
    private static boolean repeats(Column key) {
        long[] hashes = new long[key.size()];
        Arrays.setAll(hashes, row -> DuplicateRows.mix(key.text(row).hashCode(), 0));
        int[] firstCopy =
                DuplicateRows.firstCopies(hashes, (one, other) -> key.text(one).equals(key.text(other)));
        return IntStream.range(0, firstCopy.length).anyMatch(row -> firstCopy[row] != row);
    }

    /** A row without a key is a group of its own. */
    private static int[] codes(Column key) {
        Labels<String> labels = ColumnClasses.of(key, List.of(), false).labels();
        int[] codes = labels.codes();
        for (int row = 0, next = labels.classes().size(); row < codes.length; row++) {
            codes[row] = codes[row] < 0 ? next++ : codes[row];
        }
        return codes;
    }

    /** Names each joined group by the least of its earlier groups. */
    private static int[] join(int[] groups, int[] codes) {
        int[] rows = IntStream.range(0, groups.length).toArray();
        int[] sets = new DisjointSets(rows.length)
                .join(rows, row -> groups[row])
                .join(rows, row -> codes[row])
                .toArray();
        int[] least = groups.clone();
        IntStream.of(rows).forEach(row -> least[sets[row]] = Math.min(least[sets[row]], groups[row]));
        return RandomDraws.pick(least, sets);
    }

    /** Whether a key is just the number of the class, by which no fold would see the classes of another. */
    private static boolean namesClasses(int[] codes, Column target) {
        int[] classes = target.categories().codes();
        long pairs = IntStream.range(0, codes.length)
                .mapToLong(row -> (long) codes[row] << Integer.SIZE | (classes[row] + 1))
                .distinct()
                .count();
        return pairs == IntStream.of(classes).distinct().count();
    }
}
