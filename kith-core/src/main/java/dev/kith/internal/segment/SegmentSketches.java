package dev.kith.internal.segment;

import dev.kith.internal.sketch.SketchPlanes;
import dev.kith.internal.sketch.SketchSpace;
import dev.kith.internal.sketch.Sketches;
import dev.kith.internal.store.Memory;
import dev.kith.internal.store.MemoryRegion;
import dev.kith.internal.store.Rows;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The sketches of a segment's rows, made on first use. They are made again when the index has a new space. */
final class SegmentSketches {
    private final Supplier<Rows> rows;
    private final int size;
    private final @Nullable MemoryRegion region;
    private volatile @Nullable Sketches sketches;
    private volatile @Nullable SketchPlanes planes;

    SegmentSketches(Supplier<Rows> rows, int size, @Nullable MemoryRegion region) {
        this.rows = rows;
        this.size = size;
        this.region = region;
    }

    boolean isUsed() {
        return sketches != null;
    }

    Sketches sketches(SketchSpace space) {
        Sketches known = sketches;
        return known != null && known.isIn(space) ? known : newSketches(space);
    }

    SketchPlanes planes(SketchSpace space) {
        SketchPlanes known = planes;
        return known != null && known.sketches().isIn(space) ? known : newPlanes(space);
    }

    private synchronized Sketches newSketches(SketchSpace space) {
        Sketches known = sketches;
        if (known == null || !known.isIn(space)) {
            known = inRegion(() -> new Sketches(space, rows, size));
            sketches = known;
        }
        return known;
    }

    private synchronized SketchPlanes newPlanes(SketchSpace space) {
        SketchPlanes known = planes;
        if (known == null || !known.sketches().isIn(space)) {
            Sketches complete = newSketches(space).complete();
            known = inRegion(() -> new SketchPlanes(complete));
            planes = known;
        }
        return known;
    }

    private <T> T inRegion(Supplier<T> allocation) {
        return region == null ? allocation.get() : Memory.using(region::allocateResident, allocation);
    }
}
