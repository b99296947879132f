package dev.kith.internal.engine;

import dev.kith.internal.collect.Collector;
import dev.kith.internal.collect.SearchRequest;
import dev.kith.internal.collect.SearchResult;
import dev.kith.internal.collect.SearchStats;
import dev.kith.internal.exec.Workers;
import dev.kith.internal.metric.Distance;
import dev.kith.internal.metric.Scorer;
import dev.kith.internal.store.Rows;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Under cosine, answers the queries of a batch that share a direction with a mass of rows, as grey pixels do. No method
 * can tell such rows apart, so each query would score them all. Yet no distance is below 0, and ties go to the lowest
 * rows. So the rows around the direction are found once, and each query scores them in order until k are at 0.
 */
public final class ParallelQueries {
    private static final int MIN_QUERIES = 256;
    private static final int QUERIES_PER_CHUNK = 1024;
    private static final int ROWS_PER_STEP = 8;

    /** A query joins a direction within this many times the most that rounding moves a cosine. */
    private static final double ROUNDINGS = 64;

    /** By the triangle inequality on the sphere, this many times as far takes in every row at 0 from such a query. */
    private static final double REACH = 8;

    private final Rows queries;
    private final SearchRequest request;
    private final Distance distance;
    private final double near;
    private final Map<Long, Mass> masses = new HashMap<>();

    /** The allowed rows around a direction, in rising order. */
    private record Mass(Rows direction, int[] numbers, Rows rows) {}

    private ParallelQueries(Rows queries, SearchRequest request, Distance distance) {
        this.queries = queries;
        this.request = request;
        this.distance = distance;
        near = ROUNDINGS * (queries.dimensions() + 4) * 0x1p-50;
    }

    /** Answers a batch on an engine, which searches only for the other queries. */
    public static BatchResults answerAll(
            Engine engine, Distance distance, Rows queries, SearchRequest request, Workers workers) {
        Function<Rows, BatchResults> search = some -> BatchResults.search(engine, some, request, workers);
        if (!(distance instanceof Distance.Cosine)
                || queries.isSparse()
                || queries.size() < MIN_QUERIES
                || request.k() == SearchRequest.ALL
                || request.radius() < 0) {
            return search.apply(queries);
        }
        ParallelQueries parallel = new ParallelQueries(queries, request, distance);
        SearchStats work = parallel.findMasses(engine, workers.silent());
        if (parallel.masses.isEmpty()) {
            return search.apply(queries);
        }
        BatchResults all = BatchResults.complete(queries, parallel.answer(work, workers.silent()), search);
        all.work().take(work);
        return all;
    }

    private SearchStats findMasses(Engine engine, Workers workers) {
        DirectionHash hash = new DirectionHash(queries);
        int[] leaders = hash.frequent();
        SearchRequest around =
                new SearchRequest(SearchRequest.ALL, REACH * near, request.filter(), request.effort(), false);
        BatchResults balls = BatchResults.search(engine, queries.select(leaders), around, workers);
        for (int i = 0; i < leaders.length; i++) {
            SearchResult ball = balls.get(i);
            if (ball.size() / 2 > request.k()) {
                int[] numbers = Arrays.stream(ball.rows(), ball.start(), ball.start() + ball.size())
                        .sorted()
                        .toArray();
                masses.put(
                        hash.of(leaders[i]),
                        new Mass(queries.slice(leaders[i], leaders[i] + 1), numbers, engine.select(numbers)));
            }
        }
        return balls.work();
    }

    private @Nullable SearchResult[] answer(SearchStats work, Workers workers) {
        @Nullable SearchResult[] known = new SearchResult[queries.size()];
        workers.run("searching", known.length, QUERIES_PER_CHUNK, () -> {
            DirectionHash hash = new DirectionHash(queries);
            Map<Long, MassSearcher> searchers = new HashMap<>();
            Collector collector = new Collector();
            return (from, to) -> {
                for (int query = from; query < to; query++) {
                    long key = hash.of(query);
                    Mass mass = masses.get(key);
                    if (mass != null
                            && searchers
                                    .computeIfAbsent(key, _ -> new MassSearcher(mass))
                                    .search(queries.row(query), collector)) {
                        known[query] = SearchResult.of(collector);
                    }
                }
                synchronized (work) {
                    work.take(collector.work());
                }
            };
        });
        return known;
    }

    private final class MassSearcher {
        private final Mass mass;
        private final Scorer toDirection;
        private final Scorer toRows;
        private final int[] block = new int[ROWS_PER_STEP];

        MassSearcher(Mass mass) {
            this.mass = mass;
            toDirection = Scorer.of(distance, mass.direction);
            toRows = Scorer.of(distance, mass.rows);
        }

        /** Says whether the collector has the query's answer. */
        boolean search(double[] query, Collector collector) {
            toDirection.bind(query);
            if (toDirection.distance(0) > near) {
                return false;
            }
            collector.reset(request);
            toRows.bind(query);
            for (int first = 0; first < mass.numbers.length && collector.size() < request.k(); first += block.length) {
                int count = Math.min(block.length, mass.numbers.length - first);
                for (int i = 0; i < count; i++) {
                    block[i] = first + i;
                }
                double[] distances = toRows.scoreBlock(block, count);
                collector.work().scored(count, mass.rows);
                for (int i = 0; i < count; i++) {
                    if (distances[i] == 0) {
                        collector.offer(0, mass.numbers[first + i]);
                    }
                }
            }
            return collector.size() == request.k();
        }
    }
}
