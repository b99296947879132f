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
    /** In place of an effort, says to scan. */
    private static final int SCAN = 0;

    private final SteeredEngine engine;
    private final Engine inner;
    private final Searcher first;
    private final Searcher scan;
    private final double[] point;

    /** Searches again for one query while {@link #first} is in the middle of a chunk. */
    private @Nullable Searcher second;

    SteeredSearcher(SteeredEngine engine, Engine inner, Distance distance) {
        this.engine = engine;
        this.inner = inner;
        this.first = inner.searcher();
        this.scan = new PlainScan(inner.rows(), distance).searcher();
        this.point = new double[inner.rows().dimensions()];
    }

    @Override
    public void search(double[] query, Collector collector) {
        Request request = collector.request();
        Filter filter = engine.filter(request);
        double depth = Depth.first(request) / filter.rate();
        searchFrom(first, query, request, filter, depth, effort(request, filter, depth, 0), collector);
    }

    @Override
    public void searchAll(Chunk chunk) {
        Request request = chunk.request();
        Filter filter = engine.filter(request);
        double depth = Depth.first(request) / filter.rate();
        int effort = effort(request, filter, depth, 0);
        if (effort == SCAN) {
            scan.searchAll(chunk.steer(steer(request, filter, effort), (_, _) -> {}));
            return;
        }
        first.searchAll(chunk.steer(steer(request, filter, effort), (index, found) -> {
            double deeper = Depth.next(found, depth, filter);
            if (deeper > 0) {
                second = second == null ? inner.searcher() : second;
                int more = effort(request, filter, deeper, effort);
                searchFrom(second, chunk.read(index, point), request, filter, deeper, more, found);
            }
        }));
    }

    private void searchFrom(
            Searcher searcher,
            double[] query,
            Request request,
            Filter filter,
            double depth,
            int effort,
            Collector collector) {
        while (effort != SCAN) {
            collector.reset(steer(request, filter, effort));
            searcher.search(query, collector);
            depth = Depth.next(collector, depth, filter);
            if (depth == 0) {
                return;
            }
            effort = effort(request, filter, depth, effort);
        }
        collector.reset(steer(request, filter, effort));
        scan.search(query, collector);
    }

    /** The effort for a depth, which is more than the {@code last} if there was one; or {@link #SCAN}. */
    private int effort(Request request, Filter filter, double depth, int last) {
        double effort = Math.max(engine.effort(request, depth), 1.5 * last);
        boolean isRaised = last > 0 || filter.isSelective();
        if (Double.isInfinite(effort) || (isRaised && engine.prefersScan(filter, effort, depth))) {
            return SCAN;
        }
        return (int) Math.ceil(effort);
    }

    private static Request steer(Request request, Filter filter, int effort) {
        return request.withFilter(filter.test()).withEffort(effort);
    }
}
