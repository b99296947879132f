package dev.kith.internal.lists;

import dev.kith.internal.cluster.ListAssignment;
import dev.kith.internal.codec.PointSource;
import dev.kith.internal.codec.QuantizerTransform;
import dev.kith.internal.codec.ResidualCodes;
import dev.kith.internal.collect.CandidateBuffer;
import dev.kith.internal.engine.BuildContext;
import dev.kith.internal.exec.Workers;
import dev.kith.internal.store.Rows;
import java.util.function.Supplier;

/**
 * Finds approximate neighbours for the rows themselves, as a graph needs for its edges. Rows of one list probe much the
 * same lists, so in that order they are searched at the full speed of the kernel.
 */
public final class RowNeighbors {
    private static final int ROWS_PER_CHUNK = 1024;

    private final PointSource source;
    private final ListAssignment assignment;
    private final ResidualCodes codes;
    private final Workers workers;

    /** Takes each row's neighbours. Not shared between threads. */
    public interface Found {
        /**
         * Takes one row's result, which the next call overwrites.
         *
         * @param candidates rows under estimated squared distances between points, in no order and with the row itself
         * @param lists the lists that the row probed beside its nearest, from {@code from} up to {@code to}
         */
        void accept(int row, CandidateBuffer candidates, int[] lists, int from, int to);
    }

    public RowNeighbors(Rows rows, QuantizerTransform transform, int lists, BuildContext context) {
        this.workers = context.workers();
        this.source = PointSource.of(rows, transform, workers);
        this.assignment = ListAssignment.build(
                source, Math.min(lists, ListSearcher.MAX_LISTS), ListAssignment.Training.QUICK, context);
        this.codes = ResidualCodes.encode(source, assignment.centroids().points(), assignment.lists(), workers);
    }

    public ListAssignment assignment() {
        return assignment;
    }

    /** Finds {@code keep} neighbours, or a few more, for each listed row in about {@code probes} of the nearest lists. */
    public void find(int[] rows, int keep, int probes, Supplier<Found> consumers) {
        workers.run("linking", rows.length, ROWS_PER_CHUNK, () -> {
            PointSource.Reader reader = source.reader();
            ListSearcher searcher =
                    new ListSearcher(assignment.centroids(), ProbeRule.always(assignment.radii()), codes.scorer());
            Found found = consumers.get();
            return (from, to) -> {
                searcher.searchNearest(reader.read(rows, from, to), to - from, keep, probes);
                Probes later = searcher.laterProbes();
                for (int query = 0, end = 0; query < to - from; query++) {
                    int start = end;
                    end = later.endOf(query, start);
                    found.accept(rows[from + query], searcher.sink().finish(query), later.lists, start, end);
                }
            };
        });
    }
}
