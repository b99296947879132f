package dev.kith.internal.engine;

import dev.kith.internal.collect.Collector;
import dev.kith.internal.collect.SearchRequest;
import dev.kith.internal.collect.SearchResult;
import dev.kith.internal.exec.ScratchPool;

/** Answers single queries from any thread, with scratch space that is reused. */
public final class SearcherPool {
    private final Engine engine;
    private final ScratchPool<Scratch> idle = new ScratchPool<>();

    private record Scratch(Searcher searcher, Collector collector) {}

    public SearcherPool(Engine engine) {
        this.engine = engine;
    }

    public SearchResult search(double[] query, SearchRequest request) {
        Scratch scratch = idle.take(() -> new Scratch(engine.searcher(), new Collector()));
        scratch.collector.reset(request);
        scratch.searcher.search(query, scratch.collector);
        SearchResult answer = SearchResult.of(scratch.collector);
        idle.giveBack(scratch);
        return answer;
    }
}
