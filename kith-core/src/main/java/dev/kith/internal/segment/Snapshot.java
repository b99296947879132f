package dev.kith.internal.segment;

import dev.kith.internal.attribute.AttributeCondition;
import dev.kith.internal.attribute.KeyIndex;
import dev.kith.internal.attribute.RecordReader;
import dev.kith.internal.attribute.RowRecords;
import dev.kith.internal.engine.MethodSpec;
import dev.kith.internal.exec.Workers;
import dev.kith.internal.kernel.RowEncoding;
import dev.kith.internal.metric.Distance;
import dev.kith.internal.sketch.SketchSpace;
import dev.kith.internal.store.Memory;
import dev.kith.internal.store.MemoryRegion;
import dev.kith.internal.store.Rows;
import dev.kith.internal.store.Sections;
import dev.kith.internal.store.SpillDirectory;
import java.util.ArrayList;
import java.util.List;
import java.util.NoSuchElementException;
import java.util.OptionalLong;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** All the rows of an index at one moment. It never changes: {@link Transaction} makes the next one. */
public final class Snapshot {
    final IndexSettings settings;
    final Shape shape;

    /** The segments that have been built, oldest and largest first. */
    final List<Segment> built;

    final WriteBuffer buffer;

    private final Segment[] searched;
    private final int size;
    private final boolean usesSketches;

    /**
     * What outlasts the rows themselves.
     *
     * @param dimensions 0 until the first row tells
     * @param lastId the highest id that a row has ever had, and at least -1
     * @param hasKeys whether a row has ever had a key
     */
    record Shape(int dimensions, RowEncoding encoding, long lastId, boolean hasKeys) {
        Shape withKeys(boolean anyKey) {
            return new Shape(dimensions, encoding, lastId, hasKeys || anyKey);
        }
    }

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
        this.usesSketches = !built.isEmpty() && !built.getFirst().isExact() && settings.allowsSketches(shape);
    }

    /** Builds over some rows, which {@code batch} pairs with their ids. */
    public static Snapshot build(Rows rows, Supplier<RowBatch> batch, SegmentBuilder builder, long expectedQueries) {
        IndexSettings settings = builder.settings();
        List<Segment> built = rows.size() == 0 ? List.of() : List.of(builder.forJob(batch, expectedQueries));
        RowIds ids = built.isEmpty() ? batch.get().ids() : built.getFirst().ids();
        long lastId = built.isEmpty() ? -1 : Math.max(-1, ids.get(rows.size() - 1));
        Rows queries = settings.target() == null ? null : settings.target().queries();
        Shape shape = new Shape((queries == null ? rows : queries).dimensions(), rows.encoding(), lastId, false);
        return new Snapshot(settings, shape, built, WriteBuffer.empty(settings.distance()));
    }

    /** Opens sections that lie in a region. */
    public static Snapshot open(Sections sections, Distance distance, MemoryRegion region) {
        long[] state = sections.longs("state");
        RowEncoding encoding = RowEncoding.ofCode(state[1]);
        IndexSettings settings = IndexSettings.open(sections, distance);
        SegmentBuilder builder = new SegmentBuilder(settings, SpillDirectory.NONE, Workers.allCores());
        List<Segment> built = new ArrayList<>();
        while (built.size() < state[3]) {
            built.add(builder.open(sections.under("segments/" + built.size()), region));
        }
        WriteBuffer buffer = WriteBuffer.empty(distance);
        if (sections.has("buffer/shape")) {
            buffer = buffer.with(RowBatch.open(sections.under("buffer")), encoding);
        }
        Shape shape = new Shape(Math.toIntExact(state[0]), encoding, state[2], sections.has("keyed"));
        return new Snapshot(settings, shape, built, buffer);
    }

    public void save(Sections sections) {
        settings.save(sections);
        sections.put("state", new long[] {shape.dimensions, shape.encoding.code(), shape.lastId, built.size()});
        if (shape.hasKeys) {
            sections.put("keyed", "");
        }
        for (int i = 0; i < built.size(); i++) {
            built.get(i).save(sections.under("segments/" + i));
        }
        if (buffer.size() > 0) {
            RowBatch.gather(List.of(buffer.segment()), shape, true).save(sections.under("buffer"));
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

    /** Whether searches may use sketches. They do only where the first segment is approximate already. */
    public boolean usesSketches() {
        return usesSketches;
    }

    public boolean hasKeys() {
        return shape.hasKeys;
    }

    /** Whether any row may have a key or an attribute. */
    public boolean hasRecords() {
        return Stream.of(searched).anyMatch(segment -> !(segment.records() instanceof RowRecords.None));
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
        return segmentOf(id) != null;
    }

    public double[] row(long id) {
        Segment segment = segmentOf(id);
        if (segment == null) {
            throw new NoSuchElementException("the index has no id " + id);
        }
        return segment.row(segment.find(id));
    }

    /** The record of the row that has an id. It is empty if there is none. */
    public byte[] record(long id) {
        for (Segment segment : searched) {
            int row = segment.find(id);
            if (row >= 0) {
                return segment.records().get(row);
            }
        }
        return RowRecords.EMPTY;
    }

    /** The records of some rows that exist. This is quicker than asking for each. */
    public byte[][] records(long[] ids) {
        byte[][] records = new byte[ids.length][];
        int[] rows = new int[ids.length];
        int[] places = new int[ids.length];
        for (int segment = 0, left = ids.length; left > 0; segment++) {
            int count = 0;
            for (int i = 0; i < ids.length; i++) {
                int row = records[i] == null ? searched[segment].find(ids[i]) : -1;
                if (row >= 0) {
                    rows[count] = row;
                    places[count++] = i;
                }
            }
            byte[][] found = searched[segment].records().getAll(rows, count);
            for (int i = 0; i < count; i++) {
                records[places[i]] = found[i];
            }
            left -= count;
        }
        return records;
    }

    /** The id of the row that has a key or, having none, an id that prints as this text. */
    public OptionalLong idOf(String key) {
        KeyIndex.Key hashed = KeyIndex.Key.of(key);
        for (int i = 0; shape.hasKeys && i < searched.length; i++) {
            int row = searched[i].find(hashed);
            if (row >= 0) {
                return OptionalLong.of(searched[i].ids().get(row));
            }
        }
        OptionalLong id = RowIds.parse(key);
        return id.isPresent() && contains(id.getAsLong()) && !RecordReader.hasKey(record(id.getAsLong()))
                ? id
                : OptionalLong.empty();
    }

    /** All ids, in ascending order. */
    public long[] ids() {
        return RowBatch.remainingIds(List.of(searched));
    }

    /** The ids of the rows that meet a condition, in no order. */
    public long[] ids(AttributeCondition condition) {
        return Stream.of(searched)
                .flatMapToLong(segment -> IntStream.of(
                                segment.core.attributes.matching(condition).rows())
                        .filter(segment.removed)
                        .mapToLong(segment.ids()::get))
                .toArray();
    }

    /**
     * All rows, in the order of their ids and without their records. This may copy them.
     *
     * @param mustOutlive whether they must stay valid after the snapshot's memory is freed
     */
    public RowBatch rows(SpillDirectory spill, boolean mustOutlive) {
        return Memory.using(spill::collected, () -> {
            if (searched.length == 1 && searched[0].removedCount() == 0) {
                RowBatch view = new RowBatch(searched[0].engine().rows(), searched[0].ids(), RowRecords.none());
                if (!mustOutlive || !isOwned(view.rows(), searched[0].core.region)) {
                    return view;
                }
            }
            return RowBatch.gather(List.of(searched), shape, false);
        });
    }

    /** Refuses a key that two rows have. A segment's index of keys refuses its own repeats as it is built. */
    void requireUniqueKeys() {
        for (int i = 0; shape.hasKeys && i < searched.length; i++) {
            Segment segment = searched[i];
            segment.core.attributes.prepare(Set.of());
            for (int row : i == 0 ? new int[0] : segment.remaining().toArray()) {
                long id = segment.ids().get(row);
                String key = RecordReader.key(segment.records().get(row), id);
                if (RecordReader.hasKey(segment.records().get(row)) && idOf(key).orElse(id) != id) {
                    throw new IllegalArgumentException("the key '" + key + "' is repeated");
                }
            }
        }
    }

    SketchSpace sketchSpace() {
        return built.getFirst().core.sketchSpace(settings);
    }

    MergePolicy mergePolicy() {
        return MergePolicy.of(settings, shape);
    }

    /** The regions that hold the segments. */
    List<MemoryRegion> regions() {
        List<MemoryRegion> regions = new ArrayList<>(built.size());
        for (Segment segment : built) {
            if (segment.core.region != null) {
                regions.add(segment.core.region);
            }
        }
        return regions;
    }

    private @Nullable Segment segmentOf(long id) {
        for (Segment segment : searched) {
            if (segment.find(id) >= 0) {
                return segment;
            }
        }
        return null;
    }

    private static boolean isOwned(Rows rows, @Nullable MemoryRegion region) {
        Sections sections = new Sections();
        rows.save(sections);
        return region != null && region.holdsAny(sections);
    }
}
