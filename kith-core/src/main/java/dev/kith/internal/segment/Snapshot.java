package dev.kith.internal.segment;

import dev.kith.internal.engine.MethodSpec;
import dev.kith.internal.exec.Workers;
import dev.kith.internal.kernel.RowEncoding;
import dev.kith.internal.metric.Distance;
import dev.kith.internal.store.Rows;
import dev.kith.internal.store.Sections;
import java.util.ArrayList;
import java.util.List;
import java.util.NoSuchElementException;

/** All the rows of an index at one moment. It never changes: {@link Transaction} makes the next one. */
public final class Snapshot {
    final IndexSettings settings;
    final Shape shape;

    /** The segments that have been built, oldest and largest first. */
    final List<Segment> built;

    final WriteBuffer buffer;

    private final Segment[] searched;
    private final int size;

    /**
     * What outlasts the rows themselves.
     *
     * @param dimensions 0 until the first row tells
     * @param lastId the highest id that a row has ever had, and at least -1
     */
    record Shape(int dimensions, RowEncoding encoding, long lastId) {}

    Snapshot(IndexSettings settings, Shape shape, List<Segment> built, WriteBuffer buffer) {
        this.settings = settings;
        this.shape = shape;
        this.built = List.copyOf(built);
        this.buffer = buffer;
        this.searched = built.toArray(new Segment[built.size() + (buffer.size() == 0 ? 0 : 1)]);
        if (buffer.size() > 0) {
            searched[built.size()] = buffer.segment();
        }
        int total = 0;
        for (Segment segment : searched) {
            total += segment.size();
        }
        this.size = total;
    }

    public static Snapshot build(RowBatch batch, IndexSettings settings, long expectedQueries, Workers workers) {
        boolean isEmpty = batch.size() == 0;
        long lastId = isEmpty ? -1 : Math.max(-1, batch.ids().get(batch.size() - 1));
        Rows queries = settings.target() == null ? null : settings.target().queries();
        return new Snapshot(
                settings,
                new Shape(
                        (queries == null ? batch.rows() : queries).dimensions(),
                        batch.rows().encoding(),
                        lastId),
                isEmpty ? List.of() : List.of(settings.buildMain(batch, expectedQueries, workers)),
                WriteBuffer.empty(settings.distance()));
    }

    public static Snapshot open(Sections sections, Distance distance) {
        long[] state = sections.longs("state");
        RowEncoding encoding = state[1] == Float.BYTES ? RowEncoding.FLOAT : RowEncoding.DOUBLE;
        List<Segment> built = new ArrayList<>();
        while (built.size() < state[3]) {
            built.add(Segment.open(sections.under("segments/" + built.size()), distance));
        }
        WriteBuffer buffer = WriteBuffer.empty(distance);
        Sections buffered = sections.under("buffer");
        if (buffered.has("data")) {
            buffer = buffer.with(new RowBatch(Rows.open(buffered), RowIds.open(buffered)), encoding);
        }
        Shape shape = new Shape(Math.toIntExact(state[0]), encoding, state[2]);
        return new Snapshot(IndexSettings.open(sections, distance), shape, built, buffer);
    }

    public void save(Sections sections) {
        settings.save(sections);
        sections.put("state", new long[] {shape.dimensions, shape.encoding.bytes(), shape.lastId, built.size()});
        for (int i = 0; i < built.size(); i++) {
            built.get(i).save(sections.under("segments/" + i));
        }
        if (buffer.size() > 0) {
            buffer.rows().save(sections.under("buffer"));
            RowIds.of(buffer.ids()).save(sections.under("buffer"));
        }
    }

    public IndexSettings settings() {
        return settings;
    }

    /** All that a search must ask, largest first. Callers must not change the array. */
    public Segment[] segments() {
        return searched;
    }

    public int size() {
        return size;
    }

    public int dimensions() {
        return shape.dimensions;
    }

    public RowEncoding encoding() {
        return shape.encoding;
    }

    /** The method of the largest segment or, before there is one, the method that was named. */
    public MethodSpec spec() {
        if (built.isEmpty()) {
            return settings.spec().name().equals("auto") ? buffer.spec() : settings.spec();
        }
        return built.getFirst().engine().spec();
    }

    /** The first of {@code count} ids that continue the numbering. */
    public long nextId(int count) {
        if (shape.lastId > Long.MAX_VALUE - Math.max(1, count)) {
            throw new IllegalStateException(
                    "the numbering cannot continue past the id " + shape.lastId + "; give the new rows their own ids");
        }
        return shape.lastId + 1;
    }

    public boolean contains(long id) {
        for (Segment segment : searched) {
            if (segment.find(id) >= 0) {
                return true;
            }
        }
        return false;
    }

    public double[] row(long id) {
        for (Segment segment : searched) {
            int row = segment.find(id);
            if (row >= 0) {
                return segment.row(row);
            }
        }
        throw new NoSuchElementException("the index has no id " + id);
    }

    /** All ids, in ascending order. */
    public long[] ids() {
        return RowBatch.remainingIds(List.of(searched));
    }

    /** All rows, in the order of their ids. This may copy them. */
    public RowBatch rows() {
        return RowBatch.gather(List.of(searched), shape.encoding, shape.dimensions);
    }
}
