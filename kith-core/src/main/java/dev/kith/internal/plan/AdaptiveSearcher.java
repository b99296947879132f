package dev.kith.internal.plan;

import dev.kith.internal.collect.Collector;
import dev.kith.internal.collect.SearchRequest;
import dev.kith.internal.engine.Engine;
import dev.kith.internal.engine.QueryChunk;
import dev.kith.internal.engine.Searcher;
import dev.kith.internal.flat.FlatEngine;
import dev.kith.internal.metric.Distance;
import org.jspecify.annotations.Nullable;

/**
 * Searches at the effort that a request needs, and again, deeper, while the answer shows that this was too little: it
 * is short of k, its radius holds more rows than expected, its filter rejects more around this query than it does
 * overall, or the method doubts that it met the target. Once a scan is cheaper, that has the last word. So every approximate method returns min(k, rows that
 * qualify).
 */
final class AdaptiveSearcher implements Searcher {
    /** A new search spends at least this many times the effort of the last. */
    private static final double MIN_GROWTH = 1.5;

    private final AdaptiveEngine engine;
    private final Engine inner;
    private final Searcher first;
    private final Searcher scan;
    private final double[] point;

    /** Searches again for one query while {@link #first} is in the middle of a chunk. */
    private @Nullable Searcher second;

    /** One search on the way to answering a request. Without an effort, it is a scan. */
    private record Attempt(SearchRequest request, Selectivity filter, SearchGoal goal, int effort) {
        boolean isScan() {
            return effort == 0;
        }

        Attempt asScan() {
            return new Attempt(request, filter, goal, 0);
        }

        SearchRequest adaptive() {
            return isScan()
                    ? request.withFilter(filter.test())
                    : new SearchRequest(goal.k(), request.radius(), filter.test(), effort, false);
        }
    }

    AdaptiveSearcher(AdaptiveEngine engine, Engine inner, Distance distance) {
        this.engine = engine;
        this.inner = inner;
        this.first = inner.searcher();
        this.scan = new FlatEngine(inner.rows(), distance).searcher();
        this.point = new double[inner.rows().dimensions()];
    }

    @Override
    public void search(double[] query, Collector collector) {
        Attempt attempt = begin(collector.request());
        boolean isTooShort = engine.checksLengths(attempt.request) && engine.isTooShort(query);
        pursue(isTooShort ? attempt.asScan() : attempt, first, query, collector);
    }

    @Override
    public void searchAll(QueryChunk chunk) {
        Attempt attempt = begin(chunk.request());
        boolean checksLengths = !attempt.isScan() && engine.checksLengths(attempt.request);
        (attempt.isScan() ? scan : first).searchAll(chunk.steer(attempt.adaptive(), (index, found) -> {
            Attempt next = checksLengths && engine.isTooShort(chunk.read(index, point))
                    ? attempt.asScan()
                    : after(attempt, first, found);
            if (next != null) {
                second = second == null ? inner.searcher() : second;
                pursue(next, second, chunk.read(index, point), found);
            }
        }));
    }

    private void pursue(Attempt start, Searcher searcher, double[] query, Collector collector) {
        for (Attempt attempt = start; attempt != null; attempt = after(attempt, searcher, collector)) {
            collector.reset(attempt.adaptive());
            (attempt.isScan() ? scan : searcher).search(query, collector);
        }
    }

    private Attempt begin(SearchRequest request) {
        Selectivity filter = engine.filter(request);
        return plan(request, filter, SearchGoal.first(request, filter), 0);
    }

    private @Nullable Attempt after(Attempt last, Searcher searcher, Collector found) {
        if (last.isScan()) {
            return null;
        }
        SearchGoal goal = last.goal.next(last.request, last.filter, found, inner.stopsByDistance());
        MeasuredRecall promised = last.request.effort() == 0 ? engine.measurement() : null;
        if (promised != null && inner.needsEvenFilters() && found.highestPassRate() < last.filter.rate()) {
            goal = new SearchGoal(last.goal.k(), Double.POSITIVE_INFINITY);
        } else if (goal == null && promised != null && searcher.fellShort(found, promised.recall())) {
            goal = last.goal.deeper();
        }
        return goal == null ? null : plan(last.request, last.filter, goal, last.effort);
    }

    private Attempt plan(SearchRequest request, Selectivity filter, SearchGoal goal, int lastEffort) {
        double effort = Math.max(engine.effort(request, goal), inner.stopsByDistance() ? 0 : MIN_GROWTH * lastEffort);
        boolean isRaised = lastEffort > 0 || filter.isSelective();
        boolean isScan = Double.isInfinite(effort) || (isRaised && engine.prefersScan(filter, effort, goal.depth()));
        return new Attempt(request, filter, goal, isScan ? 0 : (int) Math.ceil(effort));
    }
}
