package dev.kith.benchmarks.approximate;

import java.util.List;
import java.util.Locale;

/** How many neighbours a search asks for, and the recall that it must reach. */
record Goal(int k, double recall) {
    static final Goal USUAL = new Goal(10, 0.95);
    static final List<Goal> ALL =
            List.of(USUAL, new Goal(10, 0.90), new Goal(10, 0.99), new Goal(1, 0.95), new Goal(100, 0.95));

    @Override
    public String toString() {
        return String.format(Locale.ROOT, "%.2f k=%d", recall, k);
    }
}
