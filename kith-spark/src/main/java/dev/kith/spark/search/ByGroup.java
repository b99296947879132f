package dev.kith.spark.search;

import dev.kith.spark.block.Block;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Where each group's rows lie once the rows are sorted by group.
 *
 * @param groups the distinct groups, ascending
 * @param starts the position of each group's first row, and at last the number of rows
 */
record ByGroup(int[] groups, int[] starts) {
    static ByGroup of(List<Block> blocks) {
        int size = blocks.stream().mapToInt(Block::size).sum();
        if (blocks.isEmpty() || !blocks.getFirst().shape().grouped()) {
            return new ByGroup(new int[] {0}, new int[] {0, size});
        }
        int[] all = blocks.stream()
                .flatMapToInt(block -> IntStream.range(0, block.size()).map(block::group))
                .toArray();
        Arrays.sort(all);
        int[] starts = IntStream.rangeClosed(0, size)
                .filter(i -> i == 0 || i == size || all[i] != all[i - 1])
                .toArray();
        return new ByGroup(
                Arrays.stream(starts, 0, starts.length - 1).map(i -> all[i]).toArray(), starts);
    }

    /** Takes a row and its position. */
    interface Placer {
        void place(Block block, int row, int position);
    }

    /** Gives each row its position. Rows of one group keep their order. */
    void sort(List<Block> blocks, Placer placer) {
        int[] next = starts.clone();
        for (Block block : blocks) {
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
