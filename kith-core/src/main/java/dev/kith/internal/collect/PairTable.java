package dev.kith.internal.collect;

import dev.kith.internal.exec.Workers;
import dev.kith.internal.linalg.Grouping;
import java.util.List;

/**
 * Pairs of rows, sorted by the first, then by distance, and then by the second.
 *
 * @param starts where the pairs of each row start, and then their number
 */
public record PairTable(int[] starts, int[] seconds, double[] distances) {
    private static final int ROWS_PER_CHUNK = 512;

    /** Sorts the pairs among so many rows. */
    public static PairTable of(List<PairList> parts, int rows, Workers workers) {
        PairList all = PairList.join(parts);
        Grouping byFirst = Grouping.of(all.firsts, rows, new int[all.size], workers);
        int[] starts = byFirst.starts();
        PairTable table = new PairTable(starts, new int[all.size], new double[all.size]);
        workers.silent().run("pairing", rows, ROWS_PER_CHUNK, () -> {
            Collector sorter = new Collector();
            SearchRequest everything = SearchRequest.nearest(SearchRequest.ALL);
            return (from, to) -> {
                // A loop of its own lets the reads, which are scattered, overlap.
                for (int at = starts[from]; at < starts[to]; at++) {
                    table.seconds[at] = all.seconds[byFirst.items()[at]];
                    table.distances[at] = all.distances[byFirst.items()[at]];
                }
                for (int row = from; row < to; row++) {
                    sorter.reset(everything);
                    for (int at = starts[row]; at < starts[row + 1]; at++) {
                        sorter.offer(table.distances[at], table.seconds[at]);
                    }
                    sorter.sortInto(table.seconds, table.distances, starts[row]);
                }
            };
        });
        return table;
    }

    /** The later rows that a row is paired with. */
    public SearchResult after(int row) {
        return new SearchResult(seconds, distances, starts[row], starts[row + 1] - starts[row]);
    }
}
