package dev.kith.internal.plan;

import dev.kith.internal.collect.Collector;
import dev.kith.internal.collect.SearchRequest;
import dev.kith.internal.collect.SearchResult;
import dev.kith.internal.engine.BuildContext;
import dev.kith.internal.engine.Engine;
import dev.kith.internal.engine.ForwardingEngine;
import dev.kith.internal.engine.MethodSpec;
import dev.kith.internal.engine.QueryChunk;
import dev.kith.internal.engine.Searcher;
import dev.kith.internal.exec.Workers;
import dev.kith.internal.metric.Distance;
import dev.kith.internal.store.Rows;
import java.util.BitSet;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/** Stands in for an engine during one batch with a selective filter, by searching a copy of the allowed rows exactly. */
public final class SubsetEngine implements ForwardingEngine {
    private static final int MIN_QUERIES = 8;

    private final Engine whole;
    private final Engine exact;

    /** Ascending, so ties fall as they would among all rows. */
    private final int[] originals;

    SubsetEngine(Engine whole, BitSet allowed, Distance distance, int queries, Workers workers) {
        this.whole = whole;
        this.originals = allowed.stream().toArray();
        BuildContext context = new BuildContext(distance, MethodSpec.of("auto"), 0, queries, workers.silent());
        this.exact = Engines.build(whole.select(originals), context)
                .forBatch(SearchRequest.nearest(1), queries, workers.silent());
    }

    /** An exact engine, or a stand-in if the batch would spend more on rows that fail its filter than one costs. */
    public static Engine ifCheaper(
            Engine exact, Distance distance, SearchRequest request, Rows queries, int size, Workers workers) {
        IntPredicate test = request.filter();
        if (test == null || queries.size() < MIN_QUERIES) {
            return exact;
        }
        Selectivity filter = Selectivity.sample(test, size);
        return filter.isSelective() && FilterCosts.paysToCopy(exact, filter.rate(), request, queries, size)
                ? new SubsetEngine(exact, filter.tabulate(size, workers), distance, queries.size(), workers)
                : exact;
    }

    @Override
    public Engine inner() {
        return whole;
    }

    @Override
    public int chunkSize() {
        return exact.chunkSize();
    }

    @Override
    public int @Nullable [] order(Rows queries, Workers workers) {
        return exact.order(queries, workers);
    }

    @Override
    public Searcher searcher() {
        return renumbering(exact.searcher());
    }

    @Override
    public Searcher searcher(SearchRequest request, int queries) {
        return renumbering(exact.searcher(request.withFilter(null), queries));
    }

    private Searcher renumbering(Searcher searcher) {
        return new Searcher() {
            @Override
            public void search(double[] query, Collector collector) {
                collector.reset(collector.request().withFilter(null));
                searcher.search(query, collector);
                renumber(collector);
            }

            @Override
            public void searchAll(QueryChunk chunk) {
                searcher.searchAll(chunk.steer(chunk.request().withFilter(null), (_, found) -> renumber(found)));
            }
        };
    }

    private void renumber(Collector collector) {
        if (!collector.request().countOnly()) {
            SearchResult answer = SearchResult.of(collector);
            collector.clear();
            for (int rank = 0; rank < answer.size(); rank++) {
                collector.offer(answer.distance(rank), originals[answer.row(rank)]);
            }
        }
    }
}
