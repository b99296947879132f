package dev.kith.internal.segment;

import dev.kith.internal.attribute.AttributeCondition;
import dev.kith.internal.collect.SearchRequest;
import dev.kith.internal.collect.SearchResult;
import dev.kith.internal.metric.Distance;
import dev.kith.internal.sketch.SketchPlanes;
import dev.kith.internal.sketch.SketchSearcher;
import dev.kith.internal.sketch.Sketches;
import dev.kith.internal.store.RowSet;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/**
 * One query's search of a snapshot's segments, each in the cheapest way. An engine is the last resort: the rows that a
 * selective filter lists are scored directly, and where the snapshot {@linkplain Snapshot#usesSketches uses sketches},
 * those rule out most of such rows, and most rows of the exact segments. It belongs to one thread.
 */
public final class SegmentSearch implements AutoCloseable {
    /** Reading one sketch costs about this share of a distance. */
    private static final double SKETCH_COST = 1.0 / 64;

    /** An exact engine costs about one distance for each so many of its rows. */
    private static final int EXACT_ROWS_PER_DISTANCE = 16;

    /** Sketches rule out nothing until k rows are scored, and pay only for this many times as many. */
    private static final int MIN_SKETCHED_PER_RESULT = 4;

    /** Fewer rows are scored sooner than a query is sketched and compared with them. */
    private static final int MIN_SKETCHED_ROWS = 64;

    private static final long MAX_SKETCH_BYTES = Runtime.getRuntime().maxMemory() / 4;

    private final Snapshot snapshot;
    private final Distance distance;
    private final double[] point;
    private final RowFilter filter;
    private final boolean isZero;
    private @Nullable SketchSearcher searcher;

    public SegmentSearch(Snapshot snapshot, double[] point, RowFilter filter) {
        this.snapshot = snapshot;
        this.distance = snapshot.settings.distance();
        this.point = point;
        this.filter = filter;
        this.isZero = ZeroQueries.tiesAllRows(point, distance);
    }

    public SearchResult search(Segment segment, SearchRequest request) {
        SegmentCore core = segment.core;
        if (isZero) {
            SearchRequest restricted = request.withFilter(SegmentFilter.of(segment, filter, 1));
            return SearchResult.of(ZeroQueries.answer(core.ids.size(), distance, restricted));
        }
        // A request that names an effort asks for more than the target, or for less.
        boolean usesSketches = snapshot.usesSketches() && request.effort() == 0;
        if (usesSketches && segment.isSketchable() && request.radius() < Double.POSITIVE_INFINITY) {
            SearchResult result = withinRadius(segment, request);
            if (result != null) {
                return result;
            }
        }
        AttributeCondition condition = filter.among() == null && !usesSketches ? filter.condition() : null;
        RecurringFilters.Subset subset = condition == null ? null : core.recurring.find(condition);
        if (subset != null) {
            return subset.search(point, request, SegmentFilter.further(segment, filter));
        }
        IntPredicate allowed = SegmentFilter.of(segment, filter, 1);
        if (allowed instanceof RowSet listed) {
            if (condition != null) {
                core.recurring.count(condition, core, listed.count(), point.length, distance);
            }
            SearchResult result = amongListed(core, listed, request, usesSketches);
            if (result != null) {
                return result;
            }
        }
        return core.pool.search(point, allowed == null ? request : request.withFilter(allowed));
    }

    @Override
    public void close() {
        if (searcher != null) {
            snapshot.sketchSpace().giveBack(searcher);
        }
    }

    /** The answer from the sketches of an exact segment, or null if its engine is quicker. */
    private @Nullable SearchResult withinRadius(Segment segment, SearchRequest request) {
        int size = segment.ids().size();
        if (segment.engine() instanceof WriteBuffer buffer) {
            Sketches sketches = buffer.sketches().sketches(snapshot.sketchSpace());
            if (!searcher().list(sketches, buffer.slots(), request.radius())) {
                return SearchResult.EMPTY;
            }
            IntPredicate allowed = SegmentFilter.of(segment, filter, 1);
            IntPredicate admitted =
                    row -> searcher().isCandidate(buffer.slots()[row]) && (allowed == null || allowed.test(row));
            return segment.core.pool.search(point, request.withFilter(admitted));
        }

        SketchPlanes planes = segment.core.sketches.planes(snapshot.sketchSpace());
        if (!searcher().list(planes, request.radius())) {
            return SearchResult.EMPTY;
        }
        IntPredicate allowed = SegmentFilter.of(segment, filter, 1);
        if (allowed != null) {
            searcher().retain(allowed);
        }
        return scoreCandidates(segment.core, request, WriteBuffer.MAX_ROWS + size / EXACT_ROWS_PER_DISTANCE);
    }

    /** The answer from the rows that a filter lists, or null if the engine is quicker. */
    private @Nullable SearchResult amongListed(
            SegmentCore core, RowSet listed, SearchRequest request, boolean usesSketches) {
        double engineCost = ListedSearch.engineCost(listed.count(), request, core);
        if (usesSketches
                && listed.count() > Math.max(MIN_SKETCHED_ROWS, (long) MIN_SKETCHED_PER_RESULT * request.k())
                && listed.count() * SKETCH_COST <= engineCost
                && core.ids.size() * Sketches.bytes(point.length) <= MAX_SKETCH_BYTES) {
            Sketches sketches = core.sketches.sketches(snapshot.sketchSpace());
            return searcher().list(sketches, listed.rows(), request.radius())
                    ? scoreCandidates(core, request, Math.round(2 * engineCost))
                    : SearchResult.EMPTY;
        }
        return listed.count() <= engineCost
                ? core.withScorer(distance, point, scorer -> ListedSearch.search(scorer, listed.rows(), request))
                : null;
    }

    private @Nullable SearchResult scoreCandidates(SegmentCore core, SearchRequest request, long budget) {
        return core.<@Nullable SearchResult>withScorer(
                distance, point, scorer -> searcher().score(scorer, request, budget));
    }

    private SketchSearcher searcher() {
        if (searcher == null) {
            searcher = snapshot.sketchSpace().takeSearcher();
            searcher.bind(point);
        }
        return searcher;
    }
}
