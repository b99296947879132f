package dev.kith.internal.plan;

import dev.kith.internal.collect.SearchResult;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;

/** A calibration query's nearest rows, nearest first. */
record TrueNeighbors(int[] rows, double[] distances) {
    static final TrueNeighbors NONE = new TrueNeighbors(new int[0], new double[0]);

    /** The nearest of these and of a result from the rows that start at {@code firstRow}. */
    TrueNeighbors merge(SearchResult more, int firstRow, int limit) {
        int size = Math.min(limit, rows.length + more.size());
        TrueNeighbors merged = new TrueNeighbors(new int[size], new double[size]);
        for (int rank = 0, mine = 0, theirs = 0; rank < size; rank++) {
            boolean takeMine =
                    theirs == more.size() || (mine < rows.length && distances[mine] <= more.distance(theirs));
            merged.rows[rank] = takeMine ? rows[mine] : firstRow + more.row(theirs);
            merged.distances[rank] = takeMine ? distances[mine++] : more.distance(theirs++);
        }
        return merged;
    }

    /** The distances of the rows that pass a test. */
    double[] distancesOf(IntPredicate test) {
        return IntStream.range(0, rows.length)
                .filter(rank -> test.test(rows[rank]))
                .mapToDouble(rank -> distances[rank])
                .toArray();
    }
}
