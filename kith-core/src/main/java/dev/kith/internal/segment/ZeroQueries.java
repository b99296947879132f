package dev.kith.internal.segment;

import dev.kith.internal.collect.Collector;
import dev.kith.internal.collect.SearchRequest;
import dev.kith.internal.collect.SearchResult;
import dev.kith.internal.engine.BatchResults;
import dev.kith.internal.metric.Distance;
import dev.kith.internal.store.Rows;
import java.util.Arrays;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Under cosine and dot product, a query of zeros is at one distance from all rows. No method can rule a row out, and
 * none is needed: the answer is the first rows that pass the filter.
 */
final class ZeroQueries {
    private ZeroQueries() {}

    static boolean tiesAllRows(double[] query, Distance distance) {
        int zeros = 0;
        while (zeros < query.length && query[zeros] == 0) {
            zeros++;
        }
        return zeros == query.length && isAngular(distance);
    }

    /** The answer to a query of zeros, among so many rows. */
    static Collector answer(int size, Distance distance, SearchRequest request) {
        double tie = distance instanceof Distance.Cosine ? 1 : 0;
        Collector collector = new Collector();
        collector.reset(request);
        for (int row = 0; row < size && collector.admits(tie, row); row++) {
            if (collector.allows(row)) {
                collector.offer(tie, row);
            }
        }
        return collector;
    }

    /** Answers a batch, and leaves only its other queries to {@code search}. */
    static BatchResults answerAll(
            Rows queries, int size, Distance distance, SearchRequest request, Function<Rows, BatchResults> search) {
        if (!isAngular(distance) || IntStream.range(0, queries.size()).noneMatch(queries::isZero)) {
            return search.apply(queries);
        }
        SearchResult tie = SearchResult.of(answer(size, distance, request));
        @Nullable SearchResult[] known = new SearchResult[queries.size()];
        Arrays.setAll(known, query -> queries.isZero(query) ? tie : null);
        return BatchResults.complete(queries, known, search);
    }

    private static boolean isAngular(Distance distance) {
        return distance instanceof Distance.Cosine || distance instanceof Distance.Dot;
    }
}
