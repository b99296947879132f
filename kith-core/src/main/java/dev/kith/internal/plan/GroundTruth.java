package dev.kith.internal.plan;

import dev.kith.internal.collect.Collector;
import dev.kith.internal.collect.SearchRequest;
import dev.kith.internal.collect.SearchResult;
import dev.kith.internal.collect.SearchStats;
import dev.kith.internal.engine.BatchResults;
import dev.kith.internal.engine.BuildContext;
import dev.kith.internal.engine.Engine;
import dev.kith.internal.engine.MethodSpec;
import dev.kith.internal.engine.Searcher;
import dev.kith.internal.exec.Workers;
import dev.kith.internal.store.Rows;
import java.util.Arrays;
import java.util.Objects;
import java.util.SplittableRandom;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/**
 * Queries with their true neighbours, on which engines are measured.
 *
 * <p>Without queries from the user, stored rows serve. Each is held out of its own search: it counts neither as a true
 * neighbour nor as a found one, and a graph may not follow its edges, which lead straight to the answer.
 */
final class GroundTruth {
    /** Enough for a standard error of about 0.005 at a recall of 0.9. */
    private static final int MAX_QUERIES = 1000;

    private static final int DEPTH = Calibration.KNOTS[Calibration.KNOTS.length - 1];
    private static final int NOT_STORED = -1;
    private static final int QUERIES_PER_CHUNK = 16;

    /** The truth is found a slice at a time, since an exact engine may copy its rows. */
    private static final long SLICE_BYTES = 256 << 20;

    private final Rows queries;
    private final int[] heldOut;
    private final double[][] truth;
    private final Workers workers;
    private double exactNanos;

    GroundTruth(Rows rows, BuildContext context, RecallTarget target) {
        Rows source = Objects.requireNonNullElse(target.queries(), rows);
        int[] picked = new SplittableRandom(~context.seed())
                .ints(0, source.size())
                .distinct()
                .limit(Math.min(MAX_QUERIES, source.size()))
                .toArray();
        queries = source.select(picked);
        heldOut = target.queries() == null
                ? picked
                : Arrays.stream(picked).map(_ -> NOT_STORED).toArray();
        truth = new double[picked.length][0];
        workers = context.workers().silent();
        BuildContext exact =
                new BuildContext(context.distance(), MethodSpec.of("auto"), context.seed(), picked.length, workers);
        long slices = Math.ceilDiv(rows.size() * rows.rowBytes(), SLICE_BYTES);
        for (long slice = 0; slice < slices; slice++) {
            context.workers().listener().report("finding true neighbours", slice, slices);
            int from = (int) (rows.size() * slice / slices);
            addTruth(Engines.build(rows.slice(from, (int) (rows.size() * (slice + 1) / slices)), exact), from);
        }
        context.workers().listener().report("finding true neighbours", slices, slices);
    }

    int size() {
        return truth.length;
    }

    /** The modelled time of one exact query. */
    double exactNanos() {
        return exactNanos;
    }

    /** Measures an engine on the first {@code count} queries. */
    RecallEstimate run(Engine engine, int k, int effort, int count) {
        int sought = Math.min(k, truth[0].length);
        int[] hits = new int[count];
        SearchStats work = new SearchStats();
        workers.run("measuring recall", count, QUERIES_PER_CHUNK, () -> {
            Searcher searcher = engine.searcher();
            Collector collector = new Collector();
            return (from, to) -> {
                for (int query = from; query < to; query++) {
                    int wanted = heldOut[query] == NOT_STORED ? sought : sought + 1;
                    collector.reset(SearchRequest.nearest(wanted).withEffort(effort));
                    collector.hide(heldOut[query]);
                    searcher.search(queries.row(query), collector);
                    hits[query] = hits(collector, query, sought);
                }
                synchronized (work) {
                    work.take(collector.work());
                }
            };
        });
        return RecallEstimate.of(hits, sought, work.nanos() / count);
    }

    /** Counts by distance, so that a row which ties with a true neighbour is as good. */
    private int hits(Collector found, int query, int sought) {
        int hits = 0;
        for (int i = 0; i < found.size(); i++) {
            if (found.row(i) != heldOut[query] && found.distance(i) <= truth[query][sought - 1]) {
                hits++;
            }
        }
        return Math.min(hits, sought);
    }

    private void addTruth(Engine exact, int firstRow) {
        BatchResults answers = BatchResults.search(exact, queries, SearchRequest.nearest(DEPTH + 1), workers);
        for (int query = 0; query < truth.length; query++) {
            SearchResult answer = answers.get(query);
            int self = heldOut[query];
            DoubleStream found = IntStream.range(0, answer.size())
                    .filter(rank -> firstRow + answer.row(rank) != self)
                    .mapToDouble(answer::distance);
            truth[query] = DoubleStream.concat(Arrays.stream(truth[query]), found)
                    .sorted()
                    .limit(DEPTH)
                    .toArray();
        }
        Rows few = queries.slice(0, Math.min(size(), QUERIES_PER_CHUNK));
        SearchStats work = BatchResults.search(exact, few, SearchRequest.nearest(MeasuredRecall.K), Workers.ONE)
                .work();
        exactNanos += work.nanos() / few.size();
    }
}
