package dev.kith.plan;

import dev.kith.search.Answer;
import dev.kith.search.Chunk;
import dev.kith.search.Collector;
import dev.kith.search.Distance;
import dev.kith.search.Engine;
import dev.kith.search.Recipe;
import dev.kith.search.Request;
import dev.kith.search.Searcher;
import dev.kith.search.Spec;
import dev.kith.search.Workers;
import dev.kith.store.Rows;
import dev.kith.store.Sections;
import java.util.BitSet;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/** Stands in for an engine during one batch with a selective filter, by searching a copy of the allowed rows exactly. */
public final class SubsetEngine implements Engine {
    private static final int FEWEST_QUERIES = 8;

    private final Engine whole;
    private final Engine exact;

    /** Ascending, so ties fall as they would among all rows. */
    private final int[] originals;

    SubsetEngine(Engine whole, BitSet allowed, Distance distance, int queries, Workers workers) {
        this.whole = whole;
        this.originals = allowed.stream().toArray();
        Recipe recipe = new Recipe(distance, Spec.of("auto"), 0, queries, workers.silent());
        this.exact = Engines.build(whole.select(originals), recipe);
    }

    /** An exact engine, or a stand-in if the batch would spend more on rows that fail its filter than one costs. */
    public static Engine ifCheaper(
            Engine exact, Distance distance, Request request, Rows queries, int size, Workers workers) {
        IntPredicate test = request.filter();
        if (test == null || queries.size() < FEWEST_QUERIES) {
            return exact;
        }
        Filter filter = Filter.sample(test, size);
        return filter.isSelective() && Costs.paysToCopy(filter.rate(), request, queries, size)
                ? new SubsetEngine(exact, filter.tabulate(size, workers), distance, queries.size(), workers)
                : exact;
    }

    @Override
    public Spec spec() {
        return whole.spec();
    }

    @Override
    public Rows rows() {
        return whole.rows();
    }

    @Override
    public void save(Sections sections) {
        whole.save(sections);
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
    public Searcher searcher(Request request, int queries) {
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
            public void searchAll(Chunk chunk) {
                searcher.searchAll(chunk.steer(chunk.request().withFilter(null), (_, found) -> renumber(found)));
            }
        };
    }

    private void renumber(Collector collector) {
        if (!collector.request().countOnly()) {
            Answer answer = Answer.of(collector);
            collector.clear();
            for (int rank = 0; rank < answer.size(); rank++) {
                collector.offer(answer.distance(rank), originals[answer.row(rank)]);
            }
        }
    }
}
