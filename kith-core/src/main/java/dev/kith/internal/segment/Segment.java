package dev.kith.internal.segment;

import dev.kith.internal.attribute.KeyIndex;
import dev.kith.internal.attribute.RowRecords;
import dev.kith.internal.collect.SearchRequest;
import dev.kith.internal.engine.BatchResults;
import dev.kith.internal.engine.Engine;
import dev.kith.internal.engine.ParallelQueries;
import dev.kith.internal.exec.Workers;
import dev.kith.internal.metric.Distance;
import dev.kith.internal.plan.Engines;
import dev.kith.internal.plan.SubsetEngine;
import dev.kith.internal.store.MemoryRegion;
import dev.kith.internal.store.Rows;
import dev.kith.internal.store.Sections;
import java.util.Arrays;
import java.util.function.LongConsumer;
import java.util.stream.IntStream;

/** An engine with the ids and records of its rows, less the rows that have been removed since it was built. */
public final class Segment {
    private static final String PROVISIONAL = "provisional";

    final SegmentCore core;
    final Tombstones removed;

    Segment(SegmentCore core, Tombstones removed) {
        this.core = core;
        this.removed = removed;
    }

    /** A segment over memory that it does not own. */
    Segment(Engine engine, RowIds ids, RowRecords records) {
        this(new SegmentCore(engine, null, ids, records, null, false), Tombstones.NONE);
    }

    static Segment open(Sections sections, Distance distance, MemoryRegion region) {
        Sections stored = sections.under("engine");
        RowIds ids = RowIds.open(sections);
        Engine engine = Engines.open(stored, distance);
        return new Segment(
                new SegmentCore(engine, stored, ids, RowRecords.open(sections), region, sections.has(PROVISIONAL)),
                Tombstones.open(sections, ids.size()));
    }

    void save(Sections sections) {
        core.ids.save(sections);
        records().save(sections);
        removed.save(sections);
        sections.under("engine").putAll(core.engineSections());
        if (core.isProvisional) {
            sections.put(PROVISIONAL, "");
        }
    }

    public Engine engine() {
        return core.engine;
    }

    public boolean isExact() {
        return core.isExact;
    }

    /** Whether it is exact and small, so that sketches can stand in for its engine. */
    public boolean isSketchable() {
        return core.isExact && core.ids.size() <= MergePolicy.MAX_SKETCHED_ROWS;
    }

    /** The ids of the engine's rows, removed ones included. */
    public RowIds ids() {
        return core.ids;
    }

    /** The records of the engine's rows, removed ones included. */
    public RowRecords records() {
        return core.attributes.records();
    }

    /** The number of rows that remain. */
    public int size() {
        return core.ids.size() - removed.count();
    }

    public BatchResults searchAll(
            Rows points, Distance distance, SearchRequest request, RowFilter filter, Workers workers) {
        SearchRequest restricted = request.withFilter(SegmentFilter.of(this, filter, points.size()));
        return ZeroQueries.answerAll(points, core.ids.size(), distance, restricted, others -> {
            Engine chosen = core.isExact
                    ? SubsetEngine.ifCheaper(core.engine, distance, restricted, others, core.ids.size(), workers)
                    : core.engine;
            return ParallelQueries.answerAll(chosen, distance, others, restricted, workers);
        });
    }

    /** Reports, in any order, the id of each row between the corners of a box. */
    public void inBox(double[] low, double[] high, LongConsumer found) {
        core.engine.inBox(low, high, row -> {
            if (removed.test(row)) {
                found.accept(core.ids.get(row));
            }
        });
    }

    int removedCount() {
        return removed.count();
    }

    /** The engine's rows that remain, in ascending order. */
    IntStream remaining() {
        return IntStream.range(0, core.ids.size()).filter(removed);
    }

    /** The remaining row that has an id, or -1. */
    int find(long id) {
        return ifRemaining(core.ids.find(id));
    }

    /** The remaining row that has a key, or -1. */
    int find(KeyIndex.Key key) {
        return ifRemaining(core.attributes.find(key));
    }

    double[] row(int row) {
        return core.engine.select(new int[] {row}).row(0);
    }

    /** This segment without whichever of these ids it holds. */
    Segment without(long[] gone) {
        int[] rows = new int[gone.length];
        int count = 0;
        for (long id : gone) {
            rows[count] = find(id);
            count += rows[count] >= 0 ? 1 : 0;
        }
        return count == 0 ? this : new Segment(core, removed.with(Arrays.copyOf(rows, count), core.ids.size()));
    }

    private int ifRemaining(int row) {
        return row >= 0 && removed.test(row) ? row : -1;
    }
}
