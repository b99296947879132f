package dev.kith.spark.internal.search;

import dev.kith.spark.internal.block.RowBlock;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Where each group's rows lie once the rows are sorted by group.
 *
 * @param groups the distinct groups, ascending
 * @param starts the position of each group's first row, and at last the number of rows
 */
record GroupOrder(int[] groups, int[] starts) {
    static GroupOrder of(List<RowBlock> blocks) {
        int size = blocks.stream().mapToInt(RowBlock::size).sum();
        if (blocks.isEmpty() || !blocks.getFirst().shape().grouped()) {
            return single(size);
        }
        int[] all = blocks.stream()
                .flatMapToInt(block -> IntStream.range(0, block.size()).map(block::group))
                .toArray();
        Arrays.sort(all);
        int[] starts = IntStream.rangeClosed(0, size)
                .filter(i -> i == 0 || i == size || all[i] != all[i - 1])
                .toArray();
        return new GroupOrder(
                Arrays.stream(starts, 0, starts.length - 1).map(i -> all[i]).toArray(), starts);
    }

    static GroupOrder single(int size) {
        return new GroupOrder(new int[] {0}, new int[] {0, size});
    }

    /** Takes a row and its position. */
    interface Placer {
        void place(RowBlock block, int row, int position);
    }

    /** Gives each row its position. Rows of one group keep their order. */
    void sort(List<RowBlock> blocks, Placer placer) {
        int[] next = starts.clone();
        for (RowBlock block : blocks) {
            for (int row = 0, size = block.size(); row < size; row++) {
                placer.place(block, row, next[run(block.group(row))]++);
            }
        }
    }

    /** A group's place in {@link #groups}, which is negative if it has no rows. */
    int run(int group) {
        return Arrays.binarySearch(groups, group);
    }

    int size() {
        return starts[groups.length];
    }
}
