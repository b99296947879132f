package dev.kith.internal.plan;

import dev.kith.internal.exec.Workers;
import dev.kith.internal.store.RowSet;
import java.util.BitSet;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/** A request's test of rows, and a cautious estimate of the share that pass it. */
record Selectivity(@Nullable IntPredicate test, double rate) {
    static final Selectivity NONE = new Selectivity(null, 1);

    /** Sampling ends after this many passes, or after the smaller number if no row has failed. */
    private static final int ENOUGH_PASSES = 64;

    private static final int ENOUGH_UNBROKEN_PASSES = 24;

    /** Sampling also ends after one row in this many, where it would start to rival a scan. */
    private static final int ROWS_PER_SAMPLE = 16;

    /** Multiples of the golden ratio spread evenly over the rows, and fall in step with no pattern of ids. */
    private static final long GOLDEN_RATIO = 0x9E3779B97F4A7C15L;

    private static final int WORDS_PER_CHUNK = 1024;

    static Selectivity sample(IntPredicate test, int size) {
        if (test instanceof RowSet set) {
            return new Selectivity(test, Math.max(0.5, set.count()) / size);
        }
        int most = Math.max(ENOUGH_PASSES, size / ROWS_PER_SAMPLE);
        int tried = 0;
        int passed = 0;
        while (tried < most && passed < (passed == tried ? ENOUGH_UNBROKEN_PASSES : ENOUGH_PASSES)) {
            tried++;
            passed += test.test((int) Math.unsignedMultiplyHigh(tried * GOLDEN_RATIO, size)) ? 1 : 0;
        }
        double passes = Math.max(passed, 0.5);
        double relativeError = Math.sqrt((1 - passes / tried) / passes);
        return new Selectivity(test, passes / tried / (1 + relativeError));
    }

    /** Whether so many rows fail that a scan of the others is worth considering. */
    boolean isSelective() {
        return rate < 0.5;
    }

    /** Tests every row once. */
    BitSet tabulate(int size, Workers workers) {
        long[] words = new long[Math.ceilDiv(size, Long.SIZE)];
        workers.silent().run("filtering", size, WORDS_PER_CHUNK * Long.SIZE, () -> (from, to) -> {
            for (int row = from; row < to; row++) {
                words[row / Long.SIZE] |= test == null || test.test(row) ? 1L << row : 0;
            }
        });
        return BitSet.valueOf(words);
    }
}
