package dev.kith.internal.engine;

import dev.kith.internal.collect.Collector;
import dev.kith.internal.collect.SearchRequest;
import dev.kith.internal.collect.SearchResult;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/** Searches for the k nearest groups of {@link EqualRows}, and offers the lowest rows of each. */
final class DistinctSearcher implements Searcher {
    private final Engine inner;
    private final Searcher first;
    private final EqualRows copies;

    /** Searches again for one query while {@link #first} is in the middle of a chunk. */
    private @Nullable Searcher second;

    DistinctSearcher(Engine inner, Searcher first, EqualRows copies) {
        this.inner = inner;
        this.first = first;
        this.copies = copies;
    }

    /** A group qualifies if any of its rows does. Even a count needs to know which groups those are. */
    static SearchRequest forGroups(SearchRequest request, EqualRows copies) {
        IntPredicate filter = request.filter();
        return new SearchRequest(
                request.k(),
                request.radius(),
                filter == null ? null : group -> copies.anyPasses(group, filter),
                request.effort(),
                false);
    }

    @Override
    public void search(double[] query, Collector collector) {
        SearchRequest request = collector.request();
        collector.reset(forGroups(request, copies));
        first.search(query, collector);
        if (!expand(request, request.k(), collector)) {
            deepen(query, request, collector);
        }
    }

    @Override
    public void searchAll(QueryChunk chunk) {
        SearchRequest request = chunk.request();
        first.searchAll(chunk.steer(forGroups(request, copies), (index, collector) -> {
            if (!expand(request, request.k(), collector)) {
                deepen(chunk.read(index, new double[chunk.dimensions()]), request, collector);
            }
        }));
    }

    /** Groups that tie are ranked by their lowest rows. If a filter rejects those, a later group may have a lower row. */
    private void deepen(double[] query, SearchRequest request, Collector collector) {
        second = second == null ? inner.searcher() : second;
        SearchRequest groups = forGroups(request, copies);
        int k = request.k();
        do {
            k = (int) Math.min(SearchRequest.ALL - 1, 2L * k);
            collector.reset(new SearchRequest(k, groups.radius(), groups.filter(), groups.effort(), false));
            second.search(query, collector);
        } while (!expand(request, k, collector));
    }

    /** Replaces the groups in the collector by their rows, and says whether no other group can matter. */
    private boolean expand(SearchRequest request, int groupsSought, Collector collector) {
        SearchResult groups = SearchResult.of(collector);
        collector.reset(request);
        for (int rank = 0; rank < groups.size(); rank++) {
            offer(groups.row(rank), groups.distance(rank), collector);
        }
        int last = groups.size() - 1;
        return groups.size() < groupsSought
                || !collector.admits(groups.distance(last), copies.member(copies.start(groups.row(last))) + 1);
    }

    private void offer(int group, double distance, Collector collector) {
        int end = copies.start(group + 1);
        if (collector.request().countOnly() && collector.request().filter() == null) {
            collector.count(end - copies.start(group));
            return;
        }
        for (int position = copies.start(group);
                position < end && collector.admits(distance, copies.member(position));
                position++) {
            if (collector.allows(copies.member(position))) {
                collector.offer(distance, copies.member(position));
            }
        }
    }
}
