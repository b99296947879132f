package dev.kith;

import dev.kith.internal.collect.PairTable;
import dev.kith.internal.collect.SearchRequest;
import dev.kith.internal.collect.SearchStats;
import dev.kith.internal.engine.BatchResults;
import dev.kith.internal.exec.Workers;
import dev.kith.internal.segment.RowBatch;
import dev.kith.internal.segment.RowFilter;
import dev.kith.internal.segment.RowIds;
import dev.kith.internal.segment.Segment;
import dev.kith.internal.segment.SegmentSearch;
import dev.kith.internal.segment.Snapshot;
import dev.kith.internal.store.Rows;
import dev.kith.internal.store.SpillDirectory;
import java.util.AbstractList;
import java.util.List;
import java.util.Objects;
import java.util.RandomAccess;
import java.util.function.IntFunction;
import java.util.stream.LongStream;

/** Asks each segment of a snapshot, and joins their answers. The points have been checked. */
final class SnapshotSearch {
    private static final int RESULTS_PER_CHUNK = 512;
    private static final int QUERIES_PER_CHUNK = 16;

    private SnapshotSearch() {}

    static Neighbors one(Snapshot snapshot, double[] point, Query query) {
        return query.refinement.isNone()
                ? one(snapshot, point, query.request, query.filter)
                : Neighbors.of(query.refinement.search(snapshot, point, query));
    }

    static Neighbors one(Snapshot snapshot, double[] point, SearchRequest request, RowFilter filter) {
        return complete(Neighbors.NONE, 0, snapshot, point, request, filter);
    }

    /** Joins what was found so far with the answers of the segments from {@code first} on. */
    private static Neighbors complete(
            Neighbors earlier, int first, Snapshot snapshot, double[] point, SearchRequest request, RowFilter filter) {
        Segment[] segments = snapshot.segments();
        Neighbors found = earlier;
        try (SegmentSearch search = new SegmentSearch(snapshot, point, filter)) {
            for (int i = first; i < segments.length; i++) {
                Segment segment = segments[i];
                // A row beyond the k-th so far cannot enter. An approximate engine is calibrated without such a bound.
                SearchRequest bounded = found.size() == request.k() && segment.isExact()
                        ? new SearchRequest(request.k(), found.distance(request.k() - 1), null, request.effort(), false)
                        : request;
                Neighbors more = Neighbors.of(search.search(segment, bounded), segment.ids());
                found = i == 0 ? more : found.merge(more, request.k());
            }
        }
        return found;
    }

    static List<Neighbors> all(Snapshot snapshot, Rows points, Query query, Workers workers) {
        return query.refinement.isNone()
                ? list(snapshot, points.size(), joined(snapshot, points, query, workers), workers)
                : each(snapshot, points, _ -> query, workers);
    }

    /** Writes k neighbours for each point, padded where there are fewer. */
    static void flat(Snapshot snapshot, Rows points, Query query, Workers workers, long[] ids, double[] distances) {
        IntFunction<Neighbors> results = query.refinement.isNone()
                ? joined(snapshot, points, query, workers)
                : each(snapshot, points, _ -> query, workers)::get;
        int k = query.k;
        workers.silent().run("merging", points.size(), RESULTS_PER_CHUNK, () -> (from, to) -> {
            for (int i = from; i < to; i++) {
                Neighbors found = results.apply(i);
                for (int rank = 0; rank < k; rank++) {
                    ids[i * k + rank] = rank < found.size() ? found.id(rank) : -1;
                    distances[i * k + rank] = rank < found.size() ? found.distance(rank) : Double.POSITIVE_INFINITY;
                }
            }
        });
    }

    /** Answers each point by itself. */
    static List<Neighbors> each(Snapshot snapshot, Rows points, IntFunction<Query> queries, Workers workers) {
        Neighbors[] results = new Neighbors[points.size()];
        workers.run("searching", results.length, QUERIES_PER_CHUNK, () -> (from, to) -> {
            for (int i = from; i < to; i++) {
                results[i] = one(snapshot, points.row(i), queries.apply(i));
            }
        });
        return List.of(results);
    }

    /** Each row's neighbours among the others. */
    static List<Neighbors> self(Snapshot snapshot, RowBatch rows, Query query, Workers workers) {
        RowIds ids = rows.ids();
        if (!query.refinement.isNone()) {
            return each(snapshot, rows.rows(), row -> query.where(id -> id != ids.get(row)), workers);
        }
        Query oneMore = query.k == SearchRequest.ALL ? query : query.limit(query.k + 1);
        IntFunction<Neighbors> found = joined(snapshot, rows.rows(), oneMore, workers);
        return list(snapshot, ids.size(), row -> found.apply(row).without(ids.get(row), query.k), workers);
    }

    static Pairs pairs(Snapshot snapshot, SpillDirectory spill, double radius, Workers workers) {
        Query within = Query.within(radius);
        Segment[] segments = snapshot.segments();
        boolean isWhole =
                segments.length == 1 && segments[0].size() == segments[0].ids().size();
        PairTable table = isWhole ? segments[0].engine().pairs(radius, workers) : null;
        if (table != null) {
            RowIds ids = segments[0].ids();
            return Pairs.of(ids, row -> Neighbors.of(table.after(row), ids), workers);
        }
        RowBatch rows = snapshot.rows(spill, false);
        return Pairs.of(rows.ids(), joined(snapshot, rows.rows(), within, workers), workers);
    }

    static int count(Snapshot snapshot, double[] point, Query query) {
        if (!query.refinement.isNone()) {
            return one(snapshot, point, query).size();
        }
        SearchRequest request = counting(query);
        int count = 0;
        try (SegmentSearch search = new SegmentSearch(snapshot, point, query.filter)) {
            for (Segment segment : snapshot.segments()) {
                count += search.search(segment, request).size();
            }
        }
        return Math.min(count, query.k);
    }

    static int[] countAll(Snapshot snapshot, Rows points, Query query, Workers workers) {
        if (!query.refinement.isNone()) {
            return all(snapshot, points, query, workers).stream()
                    .mapToInt(Neighbors::size)
                    .toArray();
        }
        int[] counts = new int[points.size()];
        for (BatchResults answers :
                ask(snapshot, snapshot.segments().length, points, counting(query), query.filter, workers)) {
            for (int i = 0; i < counts.length; i++) {
                counts[i] = Math.min(counts[i] + answers.get(i).size(), query.k);
            }
        }
        return counts;
    }

    static long[] inBox(Snapshot snapshot, double[] low, double[] high) {
        LongStream.Builder found = LongStream.builder();
        for (Segment segment : snapshot.segments()) {
            segment.inBox(low, high, found);
        }
        return found.build().sorted().toArray();
    }

    static SearchCost cost(Snapshot snapshot, Rows points, Query query, Workers workers) {
        SearchStats work = new SearchStats();
        for (BatchResults answers :
                ask(snapshot, snapshot.segments().length, points, query.request, query.filter, workers)) {
            work.take(answers.work());
        }
        double count = Math.max(1, points.size());
        return new SearchCost(work.visited() / count, work.scored() / count);
    }

    private static SearchRequest counting(Query query) {
        return new SearchRequest(query.k, query.radius, null, query.effort, query.k == SearchRequest.ALL);
    }

    /** Runs a batch on so many segments. The first takes most of the time, so it alone reports progress. */
    private static BatchResults[] ask(
            Snapshot snapshot, int count, Rows points, SearchRequest request, RowFilter filter, Workers workers) {
        Segment[] segments = snapshot.segments();
        BatchResults[] answers = new BatchResults[points.size() == 0 ? 0 : count];
        for (int i = 0; i < answers.length; i++) {
            answers[i] = segments[i].searchAll(
                    points, snapshot.settings().distance(), request, filter, i == 0 ? workers : workers.silent());
        }
        return answers;
    }

    private static IntFunction<Neighbors> joined(Snapshot snapshot, Rows points, Query query, Workers workers) {
        Segment[] segments = snapshot.segments();
        int batched = segments.length;
        // Under each query's own bound, sketches are far quicker than an exact batch.
        while (snapshot.usesSketches()
                && query.k != SearchRequest.ALL
                && query.filter.equals(RowFilter.NONE)
                && segments[batched - 1].isSketchable()) {
            batched--;
        }
        BatchResults[] answers = ask(snapshot, batched, points, query.request, query.filter, workers);
        RowIds[] ids = new RowIds[answers.length];
        for (int i = 0; i < ids.length; i++) {
            ids[i] = segments[i].ids();
        }
        int k = query.k;
        return point -> {
            Neighbors found = answers.length == 0 ? Neighbors.NONE : Neighbors.of(answers[0].get(point), ids[0]);
            for (int i = 1; i < answers.length; i++) {
                found = found.merge(Neighbors.of(answers[i].get(point), ids[i]), k);
            }
            return answers.length == segments.length
                    ? found
                    : complete(found, answers.length, snapshot, points.row(point), query.request, query.filter);
        };
    }

    /** Results are made on demand where that needs no merge and no list of ids, and otherwise now. */
    private static List<Neighbors> list(Snapshot snapshot, int size, IntFunction<Neighbors> result, Workers workers) {
        if (snapshot.segments().length == 1 && snapshot.segments()[0].ids() instanceof RowIds.Range) {
            return new Results(size, result);
        }
        Neighbors[] results = new Neighbors[size];
        workers.silent().run("merging", size, RESULTS_PER_CHUNK, () -> (from, to) -> {
            for (int i = from; i < to; i++) {
                results[i] = result.apply(i);
            }
        });
        return new Results(size, i -> results[i]);
    }

    private static final class Results extends AbstractList<Neighbors> implements RandomAccess {
        private final int size;
        private final IntFunction<Neighbors> result;

        Results(int size, IntFunction<Neighbors> result) {
            this.size = size;
            this.result = result;
        }

        @Override
        public Neighbors get(int index) {
            return result.apply(Objects.checkIndex(index, size));
        }

        @Override
        public int size() {
            return size;
        }
    }
}
