package dev.kith;

import dev.kith.internal.attribute.AttributeCondition;
import dev.kith.internal.attribute.RecordReader;
import dev.kith.internal.attribute.RowRecords;
import dev.kith.internal.exec.Workers;
import dev.kith.internal.kernel.Layouts;
import dev.kith.internal.kernel.RowEncoding;
import dev.kith.internal.segment.Change;
import dev.kith.internal.segment.RowBatch;
import dev.kith.internal.segment.RowIds;
import dev.kith.internal.segment.Snapshot;
import dev.kith.internal.store.Rows;
import java.lang.foreign.MemorySegment;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.Set;
import java.util.stream.LongStream;

/** Turns the steps of a batch, which name keys and filters, into one change of ids and rows on a snapshot. */
final class ChangePlanner {
    private final Snapshot snapshot;
    private final Metric metric;
    private final Map<String, Put> puts = new HashMap<>();
    private final Set<Long> removed = new HashSet<>();
    private boolean isCleared;
    private int dimensions;
    private int newIds;
    private boolean putsKeys;
    private boolean putsIds;

    /** Where a vector is until the change copies it. */
    sealed interface Source {
        int dimensions();
    }

    record Floats(float[] values) implements Source {
        @Override
        public int dimensions() {
            return values.length;
        }
    }

    record TableRow(Rows rows, int row) implements Source {
        @Override
        public int dimensions() {
            return rows.dimensions();
        }
    }

    private record Put(String key, long id, Source source, byte[] record) {}

    ChangePlanner(Snapshot snapshot, Metric metric) {
        this.snapshot = snapshot;
        this.metric = metric;
        this.dimensions = snapshot.dimensions();
    }

    void put(String key, Source source, byte[] record) {
        Put earlier = puts.get(key);
        OptionalLong existing = earlier == null ? remainingId(key) : OptionalLong.of(earlier.id);
        long id = existing.isPresent() ? existing.getAsLong() : snapshot.nextId(newIds + 1) + newIds++;
        putsKeys = true;
        put(new Put(key, id, source, record));
    }

    void put(long id, Source source, byte[] record) {
        putsIds = true;
        put(new Put(Long.toString(id), id, source, record));
    }

    void remove(String key) {
        puts.remove(key);
        remainingId(key).ifPresent(removed::add);
    }

    /** A row that this batch has replaced is judged by its new attributes. */
    void removeWhere(AttributeCondition condition) {
        Set<Long> replaced = new HashSet<>();
        for (Put put : List.copyOf(puts.values())) {
            if (condition.test(name -> RecordReader.value(put.record, name))) {
                remove(put.key);
            } else {
                replaced.add(put.id);
            }
        }
        LongStream.of(snapshot.ids(condition))
                .filter(id -> !replaced.contains(id))
                .forEach(removed::add);
    }

    void clear() {
        puts.clear();
        isCleared = true;
    }

    /** How many rows the steps have removed. */
    int removedCount() {
        return isCleared ? snapshot.size() : removed.size();
    }

    Change finish() {
        if (putsIds && (putsKeys || snapshot.hasKeys())) {
            throw new IllegalArgumentException("rows cannot go by their ids in a store that has keys");
        }
        long[] gone = isCleared
                ? snapshot.ids()
                : removed.stream().mapToLong(id -> id).sorted().toArray();
        return puts.isEmpty() ? Change.removing(gone) : new Change(gone, batch());
    }

    private OptionalLong remainingId(String key) {
        OptionalLong id = isCleared ? OptionalLong.empty() : snapshot.idOf(key);
        return id.isPresent() && removed.contains(id.getAsLong()) ? OptionalLong.empty() : id;
    }

    private void put(Put put) {
        int length = put.source.dimensions();
        if (dimensions == 0 && (length < 1 || length > Vectors.MAX_DIMENSIONS) && put.source instanceof Floats) {
            throw new IllegalArgumentException(
                    subject(put) + " needs from 1 to " + Vectors.MAX_DIMENSIONS + " columns, not " + length);
        }
        if (dimensions != 0 && length != dimensions) {
            throw new IllegalArgumentException(
                    subject(put) + " has " + length + " columns, but the store has " + dimensions);
        }
        dimensions = length;
        puts.put(put.key, put);
    }

    private RowBatch batch() {
        Checks.room(snapshot.size(), puts.size());
        Put[] sorted = puts.values().toArray(Put[]::new);
        Arrays.sort(sorted, Comparator.comparingLong(Put::id));
        Rows rows = rows(sorted);
        try {
            Checks.rows("row", rows, dimensions, metric, Workers.ONE);
            Checks.storable(rows, snapshot);
        } catch (BadValueException e) {
            Put bad = sorted[e.row()];
            int row = bad.source instanceof TableRow place ? place.row : 0;
            throw new BadValueException(subject(bad), row, e.column(), e.problem());
        }
        return new RowBatch(
                rows,
                RowIds.of(Arrays.stream(sorted).mapToLong(Put::id).toArray()),
                new RowRecords.Listed(Arrays.stream(sorted).map(Put::record).toArray(byte[][]::new)));
    }

    /** Vectors of one encoding keep it, and a mix of encodings becomes doubles. */
    private Rows rows(Put[] sorted) {
        List<RowEncoding> encodings = Arrays.stream(sorted)
                .map(put -> put.source instanceof TableRow place ? place.rows.encoding() : RowEncoding.FLOAT)
                .distinct()
                .toList();
        RowEncoding mixed =
                encodings.stream().anyMatch(RowEncoding::isSparse) ? RowEncoding.SPARSE_DOUBLE : RowEncoding.DOUBLE;
        Rows rows = Rows.allocate(encodings.size() == 1 ? encodings.getFirst() : mixed, sorted.length, dimensions);
        for (int i = 0; i < sorted.length; i++) {
            switch (sorted[i].source) {
                case TableRow(Rows table, int row) -> table.copy(row, rows, i);
                case Floats(float[] values)
                when encodings.size() == 1 ->
                    MemorySegment.copy(values, 0, rows.data(), Layouts.FLOAT, i * rows.rowBytes(), dimensions);
                case Floats(float[] values) -> rows.write(i, Index.widen(values));
            }
        }
        return rows;
    }

    private static String subject(Put put) {
        return "the vector of '" + put.key + "'";
    }
}
