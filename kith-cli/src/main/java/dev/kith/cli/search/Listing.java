package dev.kith.cli.search;

import dev.kith.BadValueException;
import dev.kith.Index;
import dev.kith.Method;
import dev.kith.Neighbors;
import dev.kith.Progress;
import dev.kith.Query;
import dev.kith.Vectors;
import dev.kith.io.RowWriter;
import java.util.List;

/**
 * Searches batch after batch and writes each at once, so that the memory in use does not grow with the output.
 *
 * @param k the most neighbours that a query gets
 */
record Listing(
        Index index,
        Queries queries,
        Query query,
        int threads,
        int k,
        RowCells ids,
        List<RowCells> shown,
        Progress progress) {
    /** The value of k for all rows within a radius. */
    static final int ALL = Integer.MAX_VALUE;

    /** Allows for the copies that a search makes of a result of 16 bytes, and leaves most of the heap free. */
    private static final long HEAP_PER_RESULT = 256;

    private static final long RESULTS_PER_BATCH =
            Math.min(1 << 22, Runtime.getRuntime().maxMemory() / HEAP_PER_RESULT);

    /** Nothing tells how many rows a query finds within its radius, so such batches start small. */
    private static final int RADIUS_BATCH = 4096;

    /** So many repay what a batch prepares, and their results die young. */
    private static final int QUERIES_PER_THREAD = 4096;

    void write(RowWriter out) {
        int total = queries.points().size();
        long batch = k == ALL ? RADIUS_BATCH : nearestBatch();
        for (int from = 0, to; from < total; from = to) {
            to = from + Math.clamp(batch, 1, total - from);
            if (k == ALL) {
                writeWithinRadius(from, to, out);
            } else {
                write(from, search(from, to, k), out);
            }
        }
    }

    /** A KD-tree gains from as many queries as fit, since it searches those that lie close together as one. */
    private long nearestBatch() {
        long fitting = RESULTS_PER_BATCH / Math.max(1, Math.min(k, index.size()));
        return index.method().name().equals(Method.kdTree().name())
                ? fitting
                : Math.min(fitting, (long) threads * QUERIES_PER_THREAD);
    }

    /** Searches with a limit that fits the memory. If a query reaches it, the rows are counted, and found in parts. */
    private void writeWithinRadius(int from, int to, RowWriter out) {
        int limit = (int) Math.max(1, RESULTS_PER_BATCH / (to - from));
        if (writeIfBelow(limit, from, search(from, to, limit), out)) {
            return;
        }
        int[] counts = index.countAll(queries.points().slice(from, to), query.threads(threads));
        for (int start = from, end; start < to; start = end) {
            long results = counts[start - from];
            for (end = start + 1; end < to && results + counts[end - from] <= RESULTS_PER_BATCH; end++) {
                results += counts[end - from];
            }
            write(start, search(start, end, ALL), out);
        }
    }

    private boolean writeIfBelow(int limit, int from, List<Neighbors> found, RowWriter out) {
        boolean isWhole = found.stream().allMatch(near -> near.size() < limit);
        if (isWhole) {
            write(from, found, out);
        }
        return isWhole;
    }

    private List<Neighbors> search(int from, int to, int limit) {
        int total = queries.points().size();
        Query reporting = query.threads(threads).limit(limit).progress((task, done, steps) -> {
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
                    : index.searchAll(batch, limit == ALL ? reporting : reporting.limit(limit + 1));
        } catch (BadValueException e) {
            throw queries.refuse(from + e.row(), e.column(), e.problem());
        }
    }

    /** Writes the results of the queries from a row on. */
    private void write(int from, List<Neighbors> found, RowWriter writer) {
        long[] ownIds = queries.ownIds();
        RowCells[] extra = shown.toArray(RowCells[]::new);
        writer.rows(found.size(), (out, i) -> {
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
        });
    }
}
