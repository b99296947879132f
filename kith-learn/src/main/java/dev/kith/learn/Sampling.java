package dev.kith.learn;

import java.util.Arrays;
import java.util.Random;

/** Seeded choices of rows. {@link Random} is used because its sequence is fixed for every Java release. */
final class Sampling {
    private Sampling() {}

    /** A copy in random order. */
    static int[] shuffled(int[] rows, long seed) {
        return shuffledStart(rows, rows.length, seed);
    }

    /** At most {@code size} of the rows, in ascending order. */
    static int[] sample(int[] rows, int size, long seed) {
        if (rows.length <= size) {
            return rows;
        }
        int[] sample = Arrays.copyOf(shuffledStart(rows, size, seed), size);
        Arrays.sort(sample);
        return sample;
    }

    /** The rows that are not among {@code removed}, which is in ascending order. */
    static int[] without(int[] rows, int[] removed) {
        return Arrays.stream(rows)
                .filter(row -> Arrays.binarySearch(removed, row) < 0)
                .toArray();
    }

    private static int[] shuffledStart(int[] rows, int count, long seed) {
        Random random = new Random(seed);
        int[] order = rows.clone();
        for (int i = 0; i < count; i++) {
            int j = i + random.nextInt(order.length - i);
            int row = order[j];
            order[j] = order[i];
            order[i] = row;
        }
        return order;
    }
}
