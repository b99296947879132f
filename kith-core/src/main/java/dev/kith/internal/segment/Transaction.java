package dev.kith.internal.segment;

import dev.kith.internal.exec.Workers;
import dev.kith.internal.flat.FlatEngine;
import dev.kith.internal.kernel.RowEncoding;
import dev.kith.internal.segment.Snapshot.Shape;
import java.util.ArrayList;
import java.util.List;

/**
 * Makes the snapshot that follows another. Nothing shows until the caller publishes the result, so a change that fails
 * leaves no trace. Only one change may be under way at a time, and it must start from the latest snapshot.
 */
public final class Transaction {
    private final IndexSettings settings;
    private final Workers workers;
    private final List<Segment> built;

    /** Rows that overflowed the buffer, and await a merge. */
    private final List<Segment> incoming = new ArrayList<>();

    private Shape shape;
    private WriteBuffer buffer;

    public Transaction(Snapshot from, Workers workers) {
        this.settings = from.settings;
        this.workers = workers;
        this.built = new ArrayList<>(from.built);
        this.shape = from.shape;
        this.buffer = from.buffer;
    }

    /** Removes whichever of these ids exist. It must come before {@link #add}. */
    public Transaction remove(long[] ids) {
        built.replaceAll(segment -> segment.without(ids));
        for (long id : ids) {
            buffer = buffer.without(id);
        }
        return this;
    }

    /** Adds rows whose ids do not exist. Floats stay floats until a value comes that needs a double. */
    public Transaction add(RowBatch given) {
        if (given.size() == 0) {
            return this;
        }
        boolean isOpen = shape.dimensions() == 0;
        RowBatch batch = !isOpen && shape.encoding() == RowEncoding.FLOAT ? given.narrowed() : given;
        shape = new Shape(
                batch.rows().dimensions(),
                isOpen || shape.encoding() == RowEncoding.FLOAT ? batch.rows().encoding() : RowEncoding.DOUBLE,
                Math.max(shape.lastId(), batch.ids().get(batch.size() - 1)));
        if (buffer.hasRoomFor(batch)) {
            buffer = buffer.with(batch, shape.encoding());
        } else {
            incoming.add(new Segment(new FlatEngine(batch.rows(), settings.distance()), batch.ids()));
        }
        return this;
    }

    /** The result, with the merges that are due. */
    public Snapshot finish() {
        long overflow = incoming.isEmpty() ? 0 : buffer.size();
        for (Segment segment : incoming) {
            overflow += segment.size();
        }
        int first = MergePolicy.firstDue(built, overflow);
        return first < built.size() || overflow > 0 ? mergeFrom(first) : result();
    }

    /** The result as one segment with no removed rows. */
    public Snapshot compact() {
        boolean isCompact =
                built.size() == 1 && built.getFirst().removedCount() == 0 && buffer.size() == 0 && incoming.isEmpty();
        return isCompact ? result() : mergeFrom(0);
    }

    private Snapshot mergeFrom(int first) {
        List<Segment> due = built.subList(first, built.size());
        incoming.addAll(due);
        due.clear();
        if (buffer.size() > 0) {
            incoming.add(buffer.segment());
            buffer = buffer.emptied();
        }
        RowBatch batch = RowBatch.gather(incoming, shape.encoding(), shape.dimensions());
        if (batch.size() > 0) {
            built.add(
                    first == 0
                            ? settings.buildMain(batch, Long.MAX_VALUE, workers)
                            : settings.buildSide(batch, workers));
        }
        return result();
    }

    private Snapshot result() {
        return new Snapshot(settings, shape, built, buffer);
    }
}
