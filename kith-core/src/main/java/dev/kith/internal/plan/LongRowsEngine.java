package dev.kith.internal.plan;

import dev.kith.internal.collect.Collector;
import dev.kith.internal.collect.SearchRequest;
import dev.kith.internal.engine.BuildContext;
import dev.kith.internal.engine.Engine;
import dev.kith.internal.engine.EngineFactory;
import dev.kith.internal.engine.ForwardingEngine;
import dev.kith.internal.engine.QueryChunk;
import dev.kith.internal.engine.Searcher;
import dev.kith.internal.exec.Workers;
import dev.kith.internal.metric.Distance;
import dev.kith.internal.metric.LongRows;
import dev.kith.internal.metric.Scorer;
import dev.kith.internal.store.Rows;
import dev.kith.internal.store.Sections;
import java.util.BitSet;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Under dot product, hides the {@link LongRows} from an engine and scores them for every query. The engine holds them
 * like any others, but its places are scaled for the rest.
 */
final class LongRowsEngine implements ForwardingEngine {
    private static final String SECTION = "long-rows";

    private final Engine inner;
    private final Distance distance;
    private final int[] numbers;
    private final BitSet isLong = new BitSet();
    private final Rows longRows;

    private LongRowsEngine(Engine inner, Distance distance, int[] numbers) {
        this.inner = inner;
        this.distance = distance;
        this.numbers = numbers;
        this.longRows = inner.select(numbers);
        IntStream.of(numbers).forEach(isLong::set);
    }

    /** What the factory builds, wrapped if there are long rows. */
    static Engine build(EngineFactory factory, Rows rows, BuildContext context) {
        LongRows found = LongRows.find(rows, context.distance(), context.workers());
        if (found == null) {
            return factory.build(rows, context);
        }
        return new LongRowsEngine(
                factory.build(rows, context.withDistance(found.capped())), context.distance(), found.rows());
    }

    static Engine open(Engine inner, Distance distance, Sections sections) {
        return sections.has(SECTION) ? new LongRowsEngine(inner, distance, sections.ints(SECTION)) : inner;
    }

    @Override
    public Engine inner() {
        return inner;
    }

    @Override
    public void save(Sections sections) {
        inner.save(sections.put(SECTION, numbers));
    }

    @Override
    public Searcher searcher() {
        return new CompletingSearcher(inner.searcher());
    }

    @Override
    public Searcher searcher(SearchRequest request, int queries) {
        return new CompletingSearcher(inner.searcher(hiding(request), queries));
    }

    @Override
    public Engine forBatch(SearchRequest request, int queries, Workers workers) {
        return new LongRowsEngine(inner.forBatch(hiding(request), queries, workers), distance, numbers);
    }

    private SearchRequest hiding(SearchRequest request) {
        IntPredicate filter = request.filter();
        return request.withFilter(row -> !isLong.get(row) && (filter == null || filter.test(row)));
    }

    private final class CompletingSearcher implements Searcher {
        private final Searcher searcher;
        private final Scorer scorer = Scorer.of(distance, longRows);
        private final double[] point = new double[longRows.dimensions()];

        CompletingSearcher(Searcher searcher) {
            this.searcher = searcher;
        }

        @Override
        public void search(double[] query, Collector collector) {
            SearchRequest asked = collector.request();
            collector.reset(hiding(asked));
            searcher.search(query, collector);
            offerLongRows(query, asked.filter(), collector);
        }

        @Override
        public void searchAll(QueryChunk chunk) {
            SearchRequest asked = chunk.request();
            searcher.searchAll(chunk.steer(
                    hiding(asked), (index, found) -> offerLongRows(chunk.read(index, point), asked.filter(), found)));
        }

        @Override
        public boolean fellShort(Collector found, double recall) {
            return searcher.fellShort(found, recall);
        }

        private void offerLongRows(double[] query, @Nullable IntPredicate filter, Collector collector) {
            scorer.bind(query);
            for (int i = 0; i < numbers.length; i++) {
                if (filter == null || filter.test(numbers[i])) {
                    collector.offer(scorer.distance(i), numbers[i]);
                }
            }
            collector.work().scored(numbers.length, longRows);
        }
    }
}
