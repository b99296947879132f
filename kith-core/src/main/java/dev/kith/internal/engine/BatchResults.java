package dev.kith.internal.engine;

import dev.kith.internal.collect.Collector;
import dev.kith.internal.collect.SearchRequest;
import dev.kith.internal.collect.SearchResult;
import dev.kith.internal.collect.SearchStats;
import dev.kith.internal.exec.Workers;
import dev.kith.internal.linalg.Grouping;
import dev.kith.internal.store.Rows;
import java.util.Arrays;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The answers to a batch, by the position of the query. They lie in a few flat arrays for each chunk, in the order in
 * which they were found, so that a batch allocates nothing for each query.
 */
public final class BatchResults {
    private static final int MAX_RESERVED_PER_QUERY = 128;

    private final int size;
    private final int chunkSize;
    private final int reserved;
    private final Page[] pages;
    private final int @Nullable [] turns;
    private final SearchStats work = new SearchStats();

    /** The answers one by one, in place of the pages. */
    private SearchResult @Nullable [] listed;

    private BatchResults(int size, int chunkSize, SearchRequest request, int @Nullable [] order) {
        this(
                size,
                chunkSize,
                request.k() == SearchRequest.ALL ? 1 : Math.min(request.k(), MAX_RESERVED_PER_QUERY),
                new Page[Math.ceilDiv(size, chunkSize)],
                order == null ? null : Grouping.inverse(order));
    }

    private BatchResults(int size, int chunkSize, int reserved, Page[] pages, int @Nullable [] turns) {
        this.size = size;
        this.chunkSize = chunkSize;
        this.reserved = reserved;
        this.pages = pages;
        this.turns = turns;
    }

    /** Runs a batch. */
    public static BatchResults search(Engine stored, Rows queries, SearchRequest request, Workers workers) {
        if (queries.size() == 0) {
            return new BatchResults(0, 1, request, null);
        }
        Engine engine = stored.forBatch(request, queries.size(), workers);
        int[] order = engine.order(queries, workers);

        int chunkSize = workers.evenChunk(queries.size(), engine.chunkSize());
        BatchResults answers = new BatchResults(queries.size(), chunkSize, request, order);
        workers.run("searching", queries.size(), chunkSize, () -> {
            Searcher searcher = engine.searcher(request, queries.size());
            QueryChunk chunk = new QueryChunk(queries, order, request, answers);
            return (from, to) -> chunk.answer(searcher, from, to);
        });
        return answers;
    }

    /** Completes a batch of which some answers are known, and leaves only the other queries to {@code search}. */
    public static BatchResults complete(
            Rows queries, @Nullable SearchResult[] known, Function<Rows, BatchResults> search) {
        BatchResults others = search.apply(queries.select(IntStream.range(0, known.length)
                .filter(query -> known[query] == null)
                .toArray()));
        BatchResults all = new BatchResults(known.length, 1, others.reserved, new Page[0], null);
        all.listed = new SearchResult[known.length];
        for (int query = 0, other = 0; query < known.length; query++) {
            SearchResult answer = known[query];
            all.listed[query] = answer == null ? others.get(other++) : answer;
        }
        all.work.take(others.work);
        return all;
    }

    /** The number of queries. */
    public int size() {
        return size;
    }

    public SearchResult get(int query) {
        if (listed != null) {
            return listed[query];
        }
        int turn = turns == null ? query : turns[query];
        Page page = pages[turn / chunkSize];
        int index = turn % chunkSize;
        return new SearchResult(page.rows, page.distances, page.starts[index], page.sizes[index]);
    }

    /** What the whole batch did. */
    public SearchStats work() {
        return work;
    }

    /** A chunk mostly finds about as many rows as the one before it. */
    Page newPage(int from, int queries, Page last) {
        Page page = new Page(queries, Math.max(queries * reserved, last.used));
        pages[from / chunkSize] = page;
        return page;
    }

    synchronized void takeWork(Collector collector) {
        work.take(collector.work());
    }

    /** The answers to one chunk. */
    static final class Page {
        private final int[] starts;
        private final int[] sizes;
        private int[] rows;
        private double[] distances;
        private int used;

        Page(int queries, int capacity) {
            starts = new int[queries];
            sizes = new int[queries];
            rows = new int[capacity];
            distances = new double[capacity];
        }

        void add(int index, Collector collector) {
            int size = collector.size();
            starts[index] = used;
            sizes[index] = size;
            if (collector.request().countOnly()) {
                return;
            }
            if (size > rows.length - used) {
                int capacity = Math.max(Math.addExact(used, size), used + used / 2);
                rows = Arrays.copyOf(rows, capacity);
                distances = Arrays.copyOf(distances, capacity);
            }
            collector.sortInto(rows, distances, used);
            used += size;
        }
    }
}
