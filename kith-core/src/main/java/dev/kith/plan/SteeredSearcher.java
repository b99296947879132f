package dev.kith.plan;

import dev.kith.scan.PlainScan;
import dev.kith.search.Chunk;
import dev.kith.search.Collector;
import dev.kith.search.Distance;
import dev.kith.search.Engine;
import dev.kith.search.Request;
import dev.kith.search.Searcher;
import org.jspecify.annotations.Nullable;

/**
 * Searches at the effort that a request needs, and again, deeper, while the answer shows that this was too little: it
 * is short of k, its radius holds more rows than expected, or its filter rejects more around this query than it does
 * overall. Once a scan is cheaper, that has the last word. So every approximate method returns min(k, rows that
 * qualify).
 */
final class SteeredSearcher implements Searcher {
    /** A new search spends at least this many times the effort of the last. */
    private static final double LEAST_GROWTH = 1.5;

    private final SteeredEngine engine;
    private final Engine inner;
    private final Searcher first;
    private final Searcher scan;
    private final double[] point;

    /** Searches again for one query while {@link #first} is in the middle of a chunk. */
    private @Nullable Searcher second;

    /** One search on the way to answering a request. Without an effort, it is a scan. */
    private record Attempt(Request request, Filter filter, Aim aim, int effort) {
        boolean isScan() {
            return effort == 0;
        }

        Request steered() {
            return isScan()
                    ? request.withFilter(filter.test())
                    : new Request(aim.k(), request.radius(), filter.test(), effort, false);
        }
    }

    SteeredSearcher(SteeredEngine engine, Engine inner, Distance distance) {
        this.engine = engine;
        this.inner = inner;
        this.first = inner.searcher();
        this.scan = new PlainScan(inner.rows(), distance).searcher();
        this.point = new double[inner.rows().dimensions()];
    }

    @Override
    public void search(double[] query, Collector collector) {
        pursue(begin(collector.request()), first, query, collector);
    }

    @Override
    public void searchAll(Chunk chunk) {
        Attempt attempt = begin(chunk.request());
        (attempt.isScan() ? scan : first).searchAll(chunk.steer(attempt.steered(), (index, found) -> {
            Attempt next = after(attempt, found);
            if (next != null) {
                second = second == null ? inner.searcher() : second;
                pursue(next, second, chunk.read(index, point), found);
            }
        }));
    }

    private void pursue(Attempt start, Searcher searcher, double[] query, Collector collector) {
        for (Attempt attempt = start; attempt != null; attempt = after(attempt, collector)) {
            collector.reset(attempt.steered());
            (attempt.isScan() ? scan : searcher).search(query, collector);
        }
    }

    private Attempt begin(Request request) {
        Filter filter = engine.filter(request);
        return plan(request, filter, Aim.first(request, filter), 0);
    }

    private @Nullable Attempt after(Attempt last, Collector found) {
        Aim aim = last.isScan() ? null : last.aim.next(last.request, last.filter, found);
        return aim == null ? null : plan(last.request, last.filter, aim, last.effort);
    }

    private Attempt plan(Request request, Filter filter, Aim aim, int lastEffort) {
        double effort = Math.max(aim.caution() * engine.effort(request, aim.depth()), LEAST_GROWTH * lastEffort);
        boolean isRaised = lastEffort > 0 || filter.isSelective();
        boolean isScan = Double.isInfinite(effort) || (isRaised && engine.prefersScan(filter, effort, aim.depth()));
        return new Attempt(request, filter, aim, isScan ? 0 : (int) Math.ceil(effort));
    }
}
