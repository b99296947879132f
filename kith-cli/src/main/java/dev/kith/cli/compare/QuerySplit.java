package dev.kith.cli.compare;

import dev.kith.io.DataException;
import java.util.Arrays;
import java.util.BitSet;
import java.util.SplittableRandom;
import java.util.stream.IntStream;

/** Row numbers dealt at random into queries and the rest. */
record QuerySplit(int[] queries, int[] rest) {
    /** At most one row in this many is held out. */
    private static final int ROWS_PER_QUERY = 5;

    /** Holds out some of a file's rows, so that no query is in the index. */
    static QuerySplit holdOut(String file, int size, int most, long seed) {
        if (size < 2) {
            throw new DataException(file, "there are too few rows to hold one out as a query; give --queries");
        }
        int[] queries = draw(size, Math.clamp(size / ROWS_PER_QUERY, 1, most), seed);
        BitSet held = new BitSet(size);
        Arrays.stream(queries).forEach(held::set);
        return new QuerySplit(
                queries, IntStream.range(0, size).filter(row -> !held.get(row)).toArray());
    }

    /** At most {@code most} different row numbers, in random order. */
    static int[] draw(int size, int most, long seed) {
        return new SplittableRandom(seed)
                .ints(0, size)
                .distinct()
                .limit(Math.min(size, most))
                .toArray();
    }
}
