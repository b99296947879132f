package dev.kith.internal.segment;

import dev.kith.internal.attribute.AttributeCondition;
import dev.kith.internal.collect.SearchRequest;
import dev.kith.internal.collect.SearchResult;
import dev.kith.internal.engine.BuildContext;
import dev.kith.internal.engine.MethodSpec;
import dev.kith.internal.engine.SearcherPool;
import dev.kith.internal.exec.Workers;
import dev.kith.internal.metric.Distance;
import dev.kith.internal.plan.Engines;
import dev.kith.internal.store.Memory;
import dev.kith.internal.store.MemoryRegion;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/**
 * Exact engines over copies of the rows that recurring filters pass. Such rows, a tenant's or a topic's, are too many
 * to score one by one, and too scattered for the segment's own engine. The copies live as long as the segment, and
 * together hold at most as many rows as it does.
 */
final class RecurringFilters {
    /** By then, the searches have cost about as much as a copy. */
    private static final int SEARCHES_BEFORE_COPY = 32;

    private static final int MIN_ROWS = 256;

    /** A filter that passes more than one row in this many suits the segment's own engine. */
    private static final int MIN_SELECTIVITY = 8;

    /** A search makes the copy, so this bounds its delay. */
    private static final long MAX_COPY_BYTES = 16 << 20;

    private static final long MAX_TOTAL_BYTES = Runtime.getRuntime().maxMemory() / 4;
    private static final int MAX_COUNTED_FILTERS = 4096;

    private final Map<AttributeCondition, Subset> subsets = new ConcurrentHashMap<>();
    private final Map<AttributeCondition, Integer> searches = new ConcurrentHashMap<>();
    private final AtomicLong copiedRows = new AtomicLong();

    /** An engine over some rows of a segment. They ascend, so ties fall as they would among all. */
    record Subset(int[] rows, SearcherPool pool) {
        SearchResult search(double[] point, SearchRequest request, @Nullable IntPredicate allowed) {
            SearchResult found =
                    pool.search(point, allowed == null ? request : request.withFilter(row -> allowed.test(rows[row])));
            for (int i = 0; i < found.rows().length; i++) {
                found.rows()[i] = rows[found.rows()[i]];
            }
            return found;
        }
    }

    @Nullable
    Subset find(AttributeCondition condition) {
        return subsets.get(condition);
    }

    /** Counts a search under a condition, and copies the rows that meet it if that has come to pay. */
    void count(AttributeCondition condition, SegmentCore segment, int passing, int dimensions, Distance distance) {
        int size = segment.ids.size();
        long rowBytes = (long) dimensions * Float.BYTES;
        MemoryRegion region = segment.region;
        if (region == null
                || distance instanceof Distance.Custom
                || passing < MIN_ROWS
                || passing > Math.min(size / MIN_SELECTIVITY, MAX_COPY_BYTES / rowBytes)
                || copiedRows.get() + passing > Math.min(size, MAX_TOTAL_BYTES / rowBytes)) {
            return;
        }
        if (Thread.currentThread().isInterrupted()) {
            // A build would be cancelled, and a single search never is.
            return;
        }
        if (searches.size() >= MAX_COUNTED_FILTERS) {
            searches.clear();
        }
        if (searches.merge(condition, 1, Integer::sum) == SEARCHES_BEFORE_COPY) {
            copiedRows.addAndGet(passing);
            int[] rows = segment.attributes.matching(condition).rows();
            BuildContext context = new BuildContext(distance, MethodSpec.of("auto"), 0, Long.MAX_VALUE, Workers.ONE);
            SearcherPool pool = Memory.using(
                    region::allocateResident,
                    () -> new SearcherPool(Engines.build(segment.engine.select(rows), context)));
            subsets.put(condition, new Subset(rows, pool));
        }
    }
}
