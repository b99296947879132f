package dev.kith.cli.search;

import dev.kith.BadValueException;
import dev.kith.Index;
import dev.kith.Neighbors;
import dev.kith.Progress;
import dev.kith.Query;
import dev.kith.Vectors;
import dev.kith.cli.catalog.RowCells;
import dev.kith.io.RowWriter;
import java.util.List;

/**
 * Searches batch after batch and writes each at once, so that the memory in use does not grow with the output.
 *
 * @param k the most neighbours that a query gets
 */
record Listing(
        Index index, Queries queries, Query query, int k, RowCells ids, List<RowCells> shown, Progress progress) {
    /** The value of k for all rows within a radius. */
    static final int ALL = Integer.MAX_VALUE;

    /** Allows for the copies that a search makes of a result of 16 bytes, and leaves most of the heap free. */
    private static final long HEAP_PER_RESULT = 256;

    private static final long RESULTS_PER_BATCH =
            Math.min(1 << 22, Runtime.getRuntime().maxMemory() / HEAP_PER_RESULT);

    /** Nothing tells how many rows the next query finds within its radius, so such batches stay small. */
    private static final int RADIUS_BATCH = 4096;

    void write(RowWriter out) {
        int total = queries.points().size();
        long batch = RESULTS_PER_BATCH / Math.max(1, Math.min(k, index.size()));
        for (int from = 0, to; from < total; from = to) {
            to = from + Math.clamp(batch, 1, total - from);
            long results = write(from, search(from, to), out);
            if (k == ALL) {
                long expected = RESULTS_PER_BATCH * (to - from) / Math.max(1, results);
                batch = Math.min(Math.min(expected, 4L * (to - from)), Math.max(RADIUS_BATCH, batch));
            }
        }
    }

    private List<Neighbors> search(int from, int to) {
        int total = queries.points().size();
        Query reporting = query.progress((task, done, steps) -> {
            if (task.equals("searching")) {
                progress.report(task, from + (to - from) * done / Math.max(1, steps), total);
            }
        });
        Vectors batch = queries.points().slice(from, to);
        try {
            if (queries.ownIds() == null) {
                return index.searchAll(batch, reporting);
            }
            return batch.size() == total
                    ? index.searchSelf(reporting)
                    : index.searchAll(batch, k == ALL ? reporting : reporting.limit(k + 1));
        } catch (BadValueException e) {
            throw queries.refuse(from + e.row(), e.column(), e.problem());
        }
    }

    /** Writes the results of the queries from a row on, and counts them. */
    private long write(int from, List<Neighbors> found, RowWriter out) {
        long[] ownIds = queries.ownIds();
        RowCells[] extra = shown.toArray(RowCells[]::new);
        long results = 0;
        for (int i = 0; i < found.size(); i++) {
            long own = ownIds == null ? from + i : ownIds[from + i];
            Neighbors near = found.get(i);
            int rank = 0;
            for (int at = 0; at < near.size() && rank < k; at++) {
                long id = near.id(at);
                if (ownIds == null || id != own) {
                    queries.names().write(own, out);
                    out.number(++rank);
                    ids.write(id, out);
                    out.number(near.distance(at));
                    for (RowCells cells : extra) {
                        cells.write(id, out);
                    }
                    out.endRow();
                }
            }
            results += rank;
        }
        return results;
    }
}
