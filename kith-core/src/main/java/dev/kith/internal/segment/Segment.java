package dev.kith.internal.segment;

import dev.kith.internal.collect.SearchRequest;
import dev.kith.internal.collect.SearchResult;
import dev.kith.internal.engine.BatchResults;
import dev.kith.internal.engine.Engine;
import dev.kith.internal.engine.SearcherPool;
import dev.kith.internal.exec.Workers;
import dev.kith.internal.metric.Distance;
import dev.kith.internal.plan.Engines;
import dev.kith.internal.plan.SubsetEngine;
import dev.kith.internal.store.Rows;
import dev.kith.internal.store.Sections;
import java.lang.ref.SoftReference;
import java.util.Arrays;
import java.util.function.LongConsumer;
import java.util.function.LongPredicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** An engine with the ids of its rows, less the rows that have been removed since it was built. */
public final class Segment {
    private final Engine engine;
    private final SearcherPool pool;
    private final RowIds ids;
    private final Tombstones removed;
    private final boolean isExact;

    /** Where the engine was opened from. Saving these very sections lets a file see that it holds them already. */
    private final @Nullable Sections stored;

    /** Spares an engine that rebuilds its rows on each call from doing so for each row that is looked up. */
    private volatile SoftReference<Rows> lookedUp = new SoftReference<>(null);

    Segment(Engine engine, RowIds ids) {
        this(engine, new SearcherPool(engine), ids, Tombstones.NONE, null);
    }

    private Segment(Engine engine, SearcherPool pool, RowIds ids, Tombstones removed, @Nullable Sections stored) {
        this.engine = engine;
        this.pool = pool;
        this.ids = ids;
        this.removed = removed;
        this.isExact =
                engine instanceof WriteBuffer || Engines.factory(engine.spec()).isExact();
        this.stored = stored;
    }

    static Segment open(Sections sections, Distance distance) {
        Sections stored = sections.under("engine");
        Engine engine = Engines.open(stored, distance);
        RowIds ids = RowIds.open(sections);
        return new Segment(engine, new SearcherPool(engine), ids, Tombstones.open(sections, ids.size()), stored);
    }

    void save(Sections sections) {
        ids.save(sections);
        removed.save(sections);
        if (stored == null) {
            Engines.save(engine, sections.under("engine"));
        } else {
            sections.under("engine").putAll(stored);
        }
    }

    public Engine engine() {
        return engine;
    }

    public boolean isExact() {
        return isExact;
    }

    /** The ids of the engine's rows, removed ones included. */
    public RowIds ids() {
        return ids;
    }

    /** The number of rows that remain. */
    public int size() {
        return ids.size() - removed.count();
    }

    public SearchResult search(double[] point, SearchRequest request, @Nullable LongPredicate allowed) {
        return pool.search(point, restrict(request, allowed));
    }

    public BatchResults searchAll(
            Rows points, Distance distance, SearchRequest request, @Nullable LongPredicate allowed, Workers workers) {
        SearchRequest restricted = restrict(request, allowed);
        Engine chosen =
                isExact ? SubsetEngine.ifCheaper(engine, distance, restricted, points, ids.size(), workers) : engine;
        return BatchResults.search(chosen, points, restricted, workers);
    }

    /** Reports, in any order, the id of each row between the corners of a box. */
    public void inBox(double[] low, double[] high, LongConsumer found) {
        engine.inBox(low, high, row -> {
            if (removed.test(row)) {
                found.accept(ids.get(row));
            }
        });
    }

    int removedCount() {
        return removed.count();
    }

    /** The engine's rows that remain, in ascending order. */
    IntStream remaining() {
        return IntStream.range(0, ids.size()).filter(removed);
    }

    /** The remaining row that has an id, or -1. */
    int find(long id) {
        int row = ids.find(id);
        return row >= 0 && removed.test(row) ? row : -1;
    }

    double[] row(int row) {
        Rows rows = lookedUp.get();
        if (rows == null) {
            rows = engine.rows();
            lookedUp = new SoftReference<>(rows);
        }
        return rows.row(row);
    }

    /** This segment without whichever of these ids it holds. */
    Segment without(long[] gone) {
        int[] rows = new int[gone.length];
        int count = 0;
        for (long id : gone) {
            rows[count] = find(id);
            count += rows[count] >= 0 ? 1 : 0;
        }
        return count == 0
                ? this
                : new Segment(engine, pool, ids, removed.with(Arrays.copyOf(rows, count), ids.size()), stored);
    }

    private SearchRequest restrict(SearchRequest request, @Nullable LongPredicate allowed) {
        if (allowed != null) {
            return request.withFilter(row -> removed.test(row) && allowed.test(ids.get(row)));
        }
        return removed.count() == 0 ? request : request.withFilter(removed);
    }
}
