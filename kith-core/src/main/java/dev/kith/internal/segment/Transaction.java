package dev.kith.internal.segment;

import dev.kith.internal.attribute.RecordReader;
import dev.kith.internal.attribute.RowRecords;
import dev.kith.internal.flat.FlatEngine;
import dev.kith.internal.kernel.RowEncoding;
import dev.kith.internal.segment.Snapshot.Shape;
import dev.kith.internal.store.Memory;
import dev.kith.internal.store.MemoryRegion;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.LongFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Makes the snapshot that follows another. Nothing shows until the caller publishes the result, so a change that fails
 * leaves no trace. Only one may be under way at a time, and it must start from the latest snapshot. Closing it frees
 * what it built, unless that has been published.
 */
final class Transaction implements AutoCloseable {
    private final SegmentBuilder builder;
    private final List<Segment> built;
    private final List<MemoryRegion> created = new ArrayList<>();

    /** Rows that overflowed the buffer. They are still the caller's, until a merge or a seal copies them. */
    private @Nullable Segment incoming;

    private Shape shape;
    private WriteBuffer buffer;

    Transaction(Snapshot from, SegmentBuilder builder) {
        this.builder = builder;
        this.built = new ArrayList<>(from.built);
        this.shape = from.shape;
        this.buffer = from.buffer;
    }

    Transaction apply(Change change) {
        seal(false);
        remove(change.removed());
        RowBatch added = change.added();
        if (added != null && added.size() > 0) {
            long lastId = shape.lastId();
            remove(IntStream.range(0, added.size())
                    .mapToLong(added.ids()::get)
                    .takeWhile(id -> id <= lastId)
                    .toArray());
            add(added);
        }
        return this;
    }

    /** The first segment from {@code floor} on that is due to be merged, or -1 if no merge is. */
    int firstDue(int floor) {
        long overflow = incoming == null ? 0 : buffer.size() + incoming.size();
        int first = MergePolicy.of(builder.settings(), shape).firstDue(built, floor, overflow);
        return first < built.size() || overflow > 0 ? first : -1;
    }

    /** Merges a segment with all that is younger. If that fails, the transaction is as it was. */
    Transaction mergeFrom(int first) {
        List<Segment> sources = new ArrayList<>(built.subList(first, built.size()));
        sources.addAll(unsealed());
        replaceFrom(first, new Merge(sources, shape, first == 0).run(builder));
        return this;
    }

    /** Joins a backlog of segments, if there is one, without preparing them for search. */
    Transaction joinBacklog() {
        seal(false);
        int first = MergePolicy.firstInBacklog(built, 0);
        if (first < built.size()) {
            List<Segment> sources = new ArrayList<>(built.subList(first, built.size()));
            sources.addAll(unsealed());
            replaceFrom(first, builder.plain(() -> RowBatch.gather(sources, shape, true)));
            // Frees at once what only this transaction ever held.
            for (Segment source : sources) {
                MemoryRegion region = source.core.region;
                if (region != null && created.remove(region)) {
                    region.freeIfUnused();
                }
            }
        }
        return this;
    }

    /** Copies overflowing rows into a segment of their own with the buffer's, or if asked even the buffer's alone. */
    Transaction seal(boolean evenBuffer) {
        if (incoming != null || (evenBuffer && buffer.size() > 0)) {
            List<Segment> sources = unsealed();
            replaceFrom(built.size(), builder.plain(() -> RowBatch.gather(sources, shape, true)));
        }
        return this;
    }

    /** Puts the outcome of a background merge in the place of its sources, less the rows that were removed meanwhile. */
    Transaction replace(List<Segment> sources, @Nullable Segment merged) {
        int first = built.stream().map(segment -> segment.core).toList().indexOf(sources.getFirst().core);
        List<Segment> current = built.subList(first, first + sources.size());
        long[] gone = IntStream.range(0, sources.size())
                .boxed()
                .flatMapToLong(i -> IntStream.of(current.get(i).removed.since(sources.get(i).removed))
                        .mapToLong(current.get(i).ids()::get))
                .toArray();
        current.clear();
        if (merged != null) {
            built.add(first, owning(merged).without(gone));
        }
        return this;
    }

    /** Gives every row the record for its id. */
    Transaction label(LongFunction<byte[]> recordOfId) {
        LongFunction<byte[]> noting = id -> {
            byte[] record = recordOfId.apply(id);
            shape = shape.withKeys(RecordReader.hasKey(record));
            return record;
        };
        built.replaceAll(segment -> {
            byte[][] listed = new byte[segment.ids().size()][];
            Arrays.setAll(
                    listed,
                    row -> segment.removed.test(row)
                            ? noting.apply(segment.ids().get(row))
                            : RowRecords.EMPTY);
            MemoryRegion region = new MemoryRegion(builder.spill());
            created.add(region);
            RowRecords records =
                    Memory.using(region::allocate, () -> RowRecords.pack(listed.length, row -> listed[row]));
            return new Segment(segment.core.withRecords(records, region), segment.removed);
        });
        if (buffer.size() > 0) {
            RowBatch rows = RowBatch.gather(List.of(buffer.segment()), shape, false);
            buffer = buffer.emptied().with(rows.withRecords(noting), shape.encoding());
        }
        return this;
    }

    Snapshot result() {
        seal(false);
        return new Snapshot(builder.settings(), shape, built, buffer);
    }

    @Override
    public void close() {
        created.forEach(MemoryRegion::freeIfUnused);
    }

    private void remove(long[] ids) {
        if (ids.length > 0) {
            built.replaceAll(segment -> segment.without(ids));
            for (long id : ids) {
                buffer = buffer.without(id);
            }
        }
    }

    /** Adds rows whose ids do not exist. */
    private void add(RowBatch given) {
        RowEncoding encoding = builder.settings().encodingWith(shape, given.rows());
        RowBatch batch = given.converted(encoding);
        shape = new Shape(
                batch.rows().dimensions(),
                encoding,
                Math.max(shape.lastId(), batch.ids().get(batch.size() - 1)),
                shape.hasKeys() || batch.hasKeys());
        if (buffer.hasRoomFor(batch)) {
            buffer = buffer.with(batch, shape.encoding());
        } else {
            FlatEngine engine = new FlatEngine(batch.rows(), builder.settings().distance());
            incoming = new Segment(engine, batch.ids(), batch.records());
        }
    }

    private List<Segment> unsealed() {
        List<Segment> segments = new ArrayList<>();
        if (buffer.size() > 0) {
            segments.add(buffer.segment());
        }
        if (incoming != null) {
            segments.add(incoming);
        }
        return segments;
    }

    /** Replaces the segments from one on, and all that is unsealed. */
    private void replaceFrom(int first, @Nullable Segment merged) {
        built.subList(first, built.size()).clear();
        buffer = buffer.emptied();
        incoming = null;
        if (merged != null) {
            built.add(owning(merged));
        }
    }

    private Segment owning(Segment segment) {
        if (segment.core.region != null) {
            created.add(segment.core.region);
        }
        return segment;
    }
}
