package dev.kith.internal.segment;

import dev.kith.internal.attribute.RowRecords;
import dev.kith.internal.engine.BuildContext;
import dev.kith.internal.engine.Engine;
import dev.kith.internal.engine.MethodSpec;
import dev.kith.internal.exec.Workers;
import dev.kith.internal.flat.FlatEngine;
import dev.kith.internal.plan.Engines;
import dev.kith.internal.plan.RecallPlanner;
import dev.kith.internal.plan.RecallTarget;
import dev.kith.internal.store.Memory;
import dev.kith.internal.store.MemoryRegion;
import dev.kith.internal.store.Rows;
import dev.kith.internal.store.Sections;
import dev.kith.internal.store.SpillDirectory;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.Supplier;

/**
 * Builds a segment in a memory region of its own, which nobody holds yet. The rows are fetched within that region, so
 * a copy of them belongs to it too.
 */
public record SegmentBuilder(IndexSettings settings, SpillDirectory spill, Workers workers) {

    /** Scratch space of more than one part in this many of a region is worth freeing at once. */
    private static final int SCRATCH_RATIO = 16;

    /** By the method that the settings ask for, and completely prepared. */
    Segment full(Supplier<RowBatch> rows, long expectedQueries) {
        return full(rows, expectedQueries, false);
    }

    /** The same for a job whose length the user has stated, so that some preparation may wait. */
    Segment forJob(Supplier<RowBatch> rows, long expectedQueries) {
        return full(rows, expectedQueries, expectedQueries < Long.MAX_VALUE);
    }

    private Segment full(Supplier<RowBatch> rows, long expectedQueries, boolean mayDefer) {
        Workers reporting = workers.withListener((task, done, total) ->
                Memory.runUnowned(() -> workers.listener().report(task, done, total)));
        BuildContext context = new BuildContext(
                settings.distance(), settings.spec(), settings.seed(), expectedQueries, mayDefer, reporting);
        RecallTarget target = settings.target();
        return build(
                rows,
                batch -> target == null ? Engines.build(batch, context) : RecallPlanner.build(batch, context, target),
                false);
    }

    /** Opens a segment that lies in a file's region. An engine of a layout that is no longer read is built anew. */
    Segment open(Sections sections, MemoryRegion file) {
        Sections engine = sections.under("engine");
        if (!Engines.mustRebuild(engine)) {
            return Segment.open(sections, settings.distance(), file);
        }
        RowIds ids = RowIds.open(sections);
        RowBatch rows = new RowBatch(Rows.open(engine.under("rows")), ids, RowRecords.open(sections));
        SegmentCore core = full(() -> rows, Long.MAX_VALUE).core;
        Objects.requireNonNull(core.region).sharing(file);
        return new Segment(core, Tombstones.open(sections, ids.size()));
    }

    /** By an exact method that builds quickly, since the segment is soon merged away. */
    Segment quick(Supplier<RowBatch> rows) {
        return build(
                rows,
                batch -> Engines.build(
                        batch,
                        new BuildContext(
                                settings.distance(),
                                MethodSpec.of("auto"),
                                settings.seed(),
                                batch.size(),
                                workers.silent())),
                true);
    }

    /** With no preparation at all. */
    Segment plain(Supplier<RowBatch> rows) {
        return build(rows, batch -> new FlatEngine(batch, settings.distance()), true);
    }

    private Segment build(Supplier<RowBatch> rows, Function<Rows, Engine> method, boolean isProvisional) {
        MemoryRegion region = new MemoryRegion(spill);
        try {
            return Memory.using(region::allocate, () -> {
                RowBatch batch = rows.get();
                Engine engine = method.apply(batch.rows());
                SegmentCore core = new SegmentCore(engine, null, batch.ids(), batch.records(), region, isProvisional);
                return withoutScratch(new Segment(core, Tombstones.NONE), region);
            });
        } catch (RuntimeException | Error e) {
            region.freeIfUnused();
            throw e;
        }
    }

    /** What a segment does not save is scratch space. Reopened from what it saves, it cannot refer to any. */
    private Segment withoutScratch(Segment built, MemoryRegion region) {
        if (region.bytes() == 0) {
            return built;
        }
        Sections kept = new Sections();
        built.save(kept);
        if (SCRATCH_RATIO * region.bytesOutside(kept) <= region.bytes()) {
            return built;
        }
        region.keepOnly(kept);
        return Segment.open(kept, settings.distance(), region);
    }
}
