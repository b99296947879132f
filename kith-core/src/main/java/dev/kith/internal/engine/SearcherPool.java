package dev.kith.internal.engine;

import dev.kith.internal.collect.Collector;
import dev.kith.internal.collect.SearchRequest;
import dev.kith.internal.collect.SearchResult;
import java.util.concurrent.atomic.AtomicReferenceArray;
import org.jspecify.annotations.Nullable;

/**
 * Answers single queries from any thread, with scratch space that is reused. Unlike a thread-local, the pool goes when
 * its engine does, stays small under virtual threads, and lets a filter search the same index.
 */
public final class SearcherPool {
    private static final int SLOTS =
            Integer.highestOneBit(4 * Runtime.getRuntime().availableProcessors());

    /** Keeps two threads' slots in different cache lines. */
    private static final int SPACING = 16;

    private final Engine engine;
    private final AtomicReferenceArray<@Nullable Scratch> idle = new AtomicReferenceArray<>(SLOTS * SPACING);

    private record Scratch(Searcher searcher, Collector collector) {}

    public SearcherPool(Engine engine) {
        this.engine = engine;
    }

    public SearchResult search(double[] query, SearchRequest request) {
        int slot = (int) (Thread.currentThread().threadId() & (SLOTS - 1)) * SPACING;
        Scratch scratch = idle.getAndSet(slot, null);
        if (scratch == null) {
            scratch = new Scratch(engine.searcher(), new Collector());
        }
        scratch.collector.reset(request);
        scratch.searcher.search(query, scratch.collector);
        SearchResult answer = SearchResult.of(scratch.collector);
        idle.setRelease(slot, scratch);
        return answer;
    }
}
