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
        if (size() == 0 || (!isFirst && SegmentBuilder.isSmall(size(), shape.dimensions()))) {
            return runQuickly(builder);
        }
        return builder.full(this::gather, isFirst ? Long.MAX_VALUE : QUERIES_PER_SIDE_ROW * size());
    }

    /** The same, by a provisional method. */
    @Nullable
    Segment runQuickly(SegmentBuilder builder) {
        return size() == 0 ? null : builder.quick(this::gather);
    }

    /** Gives the merged segment the indexes of keys and attributes that its sources have. */
    void prepare(Segment merged) {
        merged.core.attributes.prepare(sources.stream()
                .flatMap(source -> source.core.attributes.indexedNames().stream())
                .collect(Collectors.toSet()));
    }

    private long size() {
        return sources.stream().mapToLong(Segment::size).sum();
    }

    private RowBatch gather() {
        return RowBatch.gather(sources, shape, true);
    }
}
