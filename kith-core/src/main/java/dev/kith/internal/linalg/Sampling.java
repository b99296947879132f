package dev.kith.internal.linalg;

import java.util.SplittableRandom;

/** Seeded samples of row numbers. */
public final class Sampling {
    private Sampling() {}

    /** Up to {@code count} distinct rows in random order, one from each equal stretch of the table. */
    public static int[] stratified(int size, int count, long seed) {
        SplittableRandom random = new SplittableRandom(seed);
        int[] rows = new int[Math.min(size, count)];
        for (int i = 0; i < rows.length; i++) {
            int place = random.nextInt(i + 1);
            rows[i] = rows[place];
            rows[place] = (int) random.nextLong((long) i * size / rows.length, (i + 1L) * size / rows.length);
        }
        return rows;
    }
}
