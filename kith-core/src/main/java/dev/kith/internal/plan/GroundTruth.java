package dev.kith.internal.plan;

import dev.kith.internal.collect.Collector;
import dev.kith.internal.collect.SearchRequest;
import dev.kith.internal.collect.SearchStats;
import dev.kith.internal.engine.BatchResults;
import dev.kith.internal.engine.BuildContext;
import dev.kith.internal.engine.Engine;
import dev.kith.internal.engine.MethodSpec;
import dev.kith.internal.engine.Searcher;
import dev.kith.internal.exec.Workers;
import dev.kith.internal.linalg.Points;
import dev.kith.internal.store.Rows;
import java.util.Arrays;
import java.util.Objects;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Queries with their true neighbours, on which engines are measured.
 *
 * <p>Without queries from the user, stored rows serve, each held out of its own search. A row's near copies would still
 * give the answer away, which is true to life only for queries that repeat a row. So such a row is tried twice, with
 * its near copies and without, and the lower of the two recalls counts.
 */
final class GroundTruth {

    private static final int DEPTH = Calibration.KNOTS[Calibration.KNOTS.length - 1];
    private static final int QUERIES_PER_CHUNK = 16;

    /** The truth is found a slice at a time, since an exact engine may copy its rows. */
    private static final long SLICE_BYTES = 256 << 20;

    private final Rows queries;
    private final Workers workers;
    private final Trial[] withCopies;
    private final Trial[] withoutCopies;
    private double exactNanos;

    /**
     * One way to ask a query.
     *
     * @param present tells the rows that are not held out, or null if all are there
     * @param distances the true ones among those
     */
    private record Trial(@Nullable IntPredicate present, double[] distances) {
        static Trial holdingOut(int[] heldOut, TrueNeighbors near) {
            IntPredicate present = row -> Arrays.binarySearch(heldOut, row) < 0;
            return new Trial(present, near.distancesOf(present));
        }

        /** The share of the k nearest that a search finds. A row that ties with one of them is as good. */
        double recall(Searcher searcher, double[] query, int k, int effort, Collector collector) {
            int sought = Math.min(k, distances.length);
            collector.reset(SearchRequest.nearest(sought).withEffort(effort).withFilter(present));
            collector.setHoldsOut(present != null);
            searcher.search(query, collector);
            return IntStream.range(0, collector.size())
                            .filter(i -> collector.distance(i) <= distances[sought - 1])
                            .count()
                    / (double) sought;
        }
    }

    GroundTruth(Rows rows, BuildContext context, RecallTarget target) {
        Rows source = Objects.requireNonNullElse(target.queries(), rows);
        int[] picked = context.calibrationRows(source.size());
        queries = source.select(picked);
        workers = context.workers().silent();
        withCopies = new Trial[picked.length];
        withoutCopies = new Trial[picked.length];
        TrueNeighbors[] truth = search(rows, target.queries() == null ? DEPTH + NearCopies.MAX_GROUP : DEPTH, context);
        for (int query = 0; query < picked.length; query++) {
            if (target.queries() == null) {
                int[] group = NearCopies.of(picked[query], truth[query], rows, context.distance());
                withCopies[query] = Trial.holdingOut(new int[] {picked[query]}, truth[query]);
                withoutCopies[query] = group.length == 1 ? withCopies[query] : Trial.holdingOut(group, truth[query]);
            } else {
                withCopies[query] = new Trial(null, truth[query].distances());
                withoutCopies[query] = withCopies[query];
            }
        }
    }

    int size() {
        return queries.size();
    }

    /** The length of the shortest query. */
    double shortest() {
        return Math.sqrt(IntStream.range(0, size())
                .mapToDouble(query -> Points.squaredLength(queries.row(query)))
                .min()
                .orElse(0));
    }

    /** The modelled time of one exact query. */
    double exactNanos() {
        return exactNanos;
    }

    /** Measures an engine on the first {@code count} queries. */
    RecallEstimate run(Engine engine, int k, int effort, int count) {
        double[] familiar = new double[count];
        double[] fresh = new double[count];
        SearchStats work = new SearchStats();
        workers.run("measuring recall", count, QUERIES_PER_CHUNK, () -> {
            Searcher searcher = engine.searcher();
            Collector priced = new Collector();
            Collector other = new Collector();
            return (from, to) -> {
                for (int query = from; query < to; query++) {
                    double[] point = queries.row(query);
                    familiar[query] = withCopies[query].recall(searcher, point, k, effort, priced);
                    fresh[query] = withoutCopies[query].equals(withCopies[query])
                            ? familiar[query]
                            : withoutCopies[query].recall(searcher, point, k, effort, other);
                }
                synchronized (work) {
                    work.take(priced.work());
                }
            };
        });
        RecallEstimate first = RecallEstimate.of(familiar, k, work.nanos() / count);
        RecallEstimate second = RecallEstimate.of(fresh, k, first.nanos());
        return second.recall() < first.recall() ? second : first;
    }

    private TrueNeighbors[] search(Rows rows, int depth, BuildContext context) {
        TrueNeighbors[] truth = new TrueNeighbors[size()];
        Arrays.fill(truth, TrueNeighbors.NONE);
        BuildContext exact =
                new BuildContext(context.distance(), MethodSpec.of("auto"), context.seed(), size(), workers);
        Rows few = queries.slice(0, Math.min(size(), QUERIES_PER_CHUNK));
        long slices = Math.ceilDiv(rows.size() * rows.rowBytes(), SLICE_BYTES);
        for (long slice = 0; slice < slices; slice++) {
            context.workers().listener().report("finding true neighbours", slice, slices);
            int from = (int) (rows.size() * slice / slices);
            Engine engine = Engines.build(rows.slice(from, (int) (rows.size() * (slice + 1) / slices)), exact);
            BatchResults results = BatchResults.search(engine, queries, SearchRequest.nearest(depth), workers);
            Arrays.setAll(truth, query -> truth[query].merge(results.get(query), from, depth));
            exactNanos += BatchResults.search(engine, few, SearchRequest.nearest(MeasuredRecall.K), Workers.ONE)
                            .work()
                            .nanos()
                    / few.size();
        }
        context.workers().listener().report("finding true neighbours", slices, slices);
        return truth;
    }
}
