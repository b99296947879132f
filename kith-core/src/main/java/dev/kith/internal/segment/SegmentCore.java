package dev.kith.internal.segment;

import dev.kith.internal.attribute.RowRecords;
import dev.kith.internal.attribute.SegmentAttributes;
import dev.kith.internal.engine.Engine;
import dev.kith.internal.engine.SearcherPool;
import dev.kith.internal.plan.Engines;
import dev.kith.internal.store.MemoryRegion;
import dev.kith.internal.store.Rows;
import dev.kith.internal.store.Sections;
import java.lang.ref.SoftReference;
import org.jspecify.annotations.Nullable;

/** The part of a segment that removals leave alone. Its identity is the segment's, from snapshot to snapshot. */
final class SegmentCore {
    final Engine engine;
    final SearcherPool pool;
    final RowIds ids;
    final SegmentAttributes attributes;
    final RecurringFilters recurring = new RecurringFilters();
    final boolean isExact;

    /** Owns the large blocks. It is null where the garbage collector frees everything. */
    final @Nullable MemoryRegion region;

    /** Whether the engine is a quick stand-in for the one that the settings ask for. */
    final boolean isProvisional;

    /** The engine's sections, once it has any. Saving these very ones lets a file see that it holds them already. */
    private volatile @Nullable Sections stored;

    /** Spares an engine that rebuilds its rows on each call from doing so for each search among a few of them. */
    private volatile SoftReference<Rows> rows = new SoftReference<>(null);

    SegmentCore(
            Engine engine,
            @Nullable Sections stored,
            RowIds ids,
            RowRecords records,
            @Nullable MemoryRegion region,
            boolean isProvisional) {
        this.engine = engine;
        this.stored = stored;
        this.pool = new SearcherPool(engine);
        this.ids = ids;
        this.attributes = new SegmentAttributes(records, ids.size());
        this.isExact =
                engine instanceof WriteBuffer || Engines.factory(engine.spec()).isExact();
        this.region = region;
        this.isProvisional = isProvisional;
    }

    Sections engineSections() {
        Sections sections = stored;
        if (sections == null) {
            sections = new Sections();
            Engines.save(engine, sections);
            stored = sections;
        }
        return sections;
    }

    /** The same engine and ids with other records, in a region that keeps this one's alive. */
    SegmentCore withRecords(RowRecords records, MemoryRegion owner) {
        return new SegmentCore(
                engine, stored, ids, records, region == null ? owner : owner.sharing(region), isProvisional);
    }

    Rows rows() {
        Rows known = rows.get();
        if (known == null) {
            known = engine.rows();
            rows = new SoftReference<>(known);
        }
        return known;
    }
}
