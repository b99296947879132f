package dev.kith.internal.segment;

import dev.kith.internal.segment.Snapshot.Shape;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Segments that are to become one.
 *
 * @param isFirst whether that will be the index's first and largest
 */
record Merge(List<Segment> sources, Shape shape, boolean isFirst) {
    /** A later segment is soon merged away, so it is prepared for fewer queries than the first. */
    private static final int QUERIES_PER_SIDE_ROW = 3;

    /** The merged segment, or null if no row remains. */
    @Nullable
    Segment run(SegmentBuilder builder) {
        if (size() == 0
                || (!isFirst && MergePolicy.of(builder.settings(), shape).isSmall(size()))) {
            return runQuickly(builder);
        }
        return builder.full(this::gather, isFirst ? Long.MAX_VALUE : QUERIES_PER_SIDE_ROW * size());
    }

    /** The same, by a provisional method. */
    @Nullable
    Segment runQuickly(SegmentBuilder builder) {
        return size() == 0 ? null : builder.quick(this::gather);
    }

    /** The same, with no preparation for searches. */
    @Nullable
    Segment runPlainly(SegmentBuilder builder) {
        return size() == 0 ? null : builder.plain(this::gather);
    }

    /** Gives the merged segment the indexes of keys and attributes, and the sketches, that its sources have. */
    void prepare(Segment merged, Snapshot now) {
        merged.core.attributes.prepare(sources.stream()
                .flatMap(source -> source.core.attributes.indexedNames().stream())
                .collect(Collectors.toSet()));
        if (sources.stream().noneMatch(source -> source.core.sketches.isUsed())) {
            return;
        }
        if (isFirst && !merged.isExact() && sources.getFirst().core.sketches.isUsed()) {
            var _ = merged.core
                    .sketches
                    .sketches(merged.core.sketchSpace(now.settings))
                    .complete();
        } else if (!isFirst && now.usesSketches() && merged.isExact() && size() <= MergePolicy.MAX_SKETCHED_ROWS) {
            var _ = merged.core.sketches.planes(now.sketchSpace());
        }
    }

    private long size() {
        return sources.stream().mapToLong(Segment::size).sum();
    }

    private RowBatch gather() {
        return RowBatch.gather(sources, shape, true);
    }
}
