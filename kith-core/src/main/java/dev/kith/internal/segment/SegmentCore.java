package dev.kith.internal.segment;

import dev.kith.internal.attribute.RowRecords;
import dev.kith.internal.attribute.SegmentAttributes;
import dev.kith.internal.engine.Engine;
import dev.kith.internal.engine.SearcherPool;
import dev.kith.internal.exec.ScratchPool;
import dev.kith.internal.linalg.Sampling;
import dev.kith.internal.metric.Distance;
import dev.kith.internal.metric.Scorer;
import dev.kith.internal.plan.Engines;
import dev.kith.internal.sketch.SketchSpace;
import dev.kith.internal.store.MemoryRegion;
import dev.kith.internal.store.Rows;
import dev.kith.internal.store.Sections;
import java.lang.ref.SoftReference;
import java.util.Arrays;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The part of a segment that removals leave alone. Its identity is the segment's, from snapshot to snapshot. */
final class SegmentCore {
    final Engine engine;
    final SearcherPool pool;
    final RowIds ids;
    final SegmentAttributes attributes;
    final RecurringFilters recurring = new RecurringFilters();
    final SegmentSketches sketches;
    final boolean isExact;

    /** Owns the large blocks. It is null where the garbage collector frees everything. */
    final @Nullable MemoryRegion region;

    /** Whether the engine is a quick stand-in for the one that the settings ask for. */
    final boolean isProvisional;

    /** The engine's sections, once it has any. Saving these very ones lets a file see that it holds them already. */
    private volatile @Nullable Sections stored;

    /** Spares an engine that rebuilds its rows on each call from doing so for each search among a few of them. */
    private volatile SoftReference<Scoring> scoring = new SoftReference<>(null);

    private volatile @Nullable SketchSpace sketchSpace;

    private record Scoring(Rows rows, ScratchPool<Scorer> scorers) {}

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
        this.sketches = new SegmentSketches(this::rows, ids.size(), region);
        this.region = region;
        this.isProvisional = isProvisional;
        if (region != null) {
            engine.ownedBy(region);
        }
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

    /** The space of an index's sketches while this is its first segment. */
    SketchSpace sketchSpace(IndexSettings settings) {
        SketchSpace known = sketchSpace;
        return known == null ? newSketchSpace(settings) : known;
    }

    Rows rows() {
        return scoring().rows;
    }

    /** Lends a scorer of the engine's rows to a search, with its query bound. */
    <T extends @Nullable Object> T withScorer(Distance distance, double[] point, Function<Scorer, T> search) {
        Scoring known = scoring();
        Scorer scorer = known.scorers.take(() -> Scorer.of(distance, known.rows));
        scorer.bind(point);
        T result = search.apply(scorer);
        known.scorers.giveBack(scorer);
        return result;
    }

    private Scoring scoring() {
        Scoring known = scoring.get();
        if (known == null) {
            known = new Scoring(engine.rows(), new ScratchPool<>());
            scoring = new SoftReference<>(known);
        }
        return known;
    }

    private synchronized SketchSpace newSketchSpace(IndexSettings settings) {
        SketchSpace known = sketchSpace;
        if (known == null) {
            int[] sample = Sampling.stratified(ids.size(), SketchSpace.SAMPLE, settings.seed());
            Arrays.sort(sample);
            double recall = Objects.requireNonNull(settings.target()).recall();
            known = new SketchSpace(engine.select(sample), settings.distance(), recall, settings.seed());
            sketchSpace = known;
        }
        return known;
    }
}
