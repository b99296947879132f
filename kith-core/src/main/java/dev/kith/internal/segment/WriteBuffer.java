package dev.kith.internal.segment;

import dev.kith.internal.attribute.RowRecords;
import dev.kith.internal.engine.Engine;
import dev.kith.internal.engine.MethodSpec;
import dev.kith.internal.engine.Searcher;
import dev.kith.internal.flat.FlatEngine;
import dev.kith.internal.kernel.RowEncoding;
import dev.kith.internal.metric.Distance;
import dev.kith.internal.metric.Scorer;
import dev.kith.internal.store.Memory;
import dev.kith.internal.store.Rows;
import dev.kith.internal.store.Sections;
import java.util.Arrays;

/**
 * The newest few rows, which cost nothing to add or remove and are all scored by each search.
 *
 * <p>A buffer shares its storage with the buffers that follow it. They write only to slots from {@code used} on,
 * which this one never reads.
 *
 * @param sketches those of the storage, by slot
 * @param ids the ids, in ascending order
 * @param slots where in the storage the row of each id lies
 * @param records the record of each id
 */
record WriteBuffer(
        Distance distance, Rows storage, SegmentSketches sketches, int used, long[] ids, int[] slots, byte[][] records)
        implements Engine {
    static final int MAX_ROWS = Scorer.BLOCK;

    static WriteBuffer empty(Distance distance) {
        Rows none = Rows.allocate(RowEncoding.FLOAT, 0, 0);
        return new WriteBuffer(distance, none, sketchesOf(none), 0, new long[0], new int[0], new byte[0][]);
    }

    int size() {
        return ids.length;
    }

    boolean hasRoomFor(RowBatch batch) {
        return batch.size() <= MAX_ROWS - size();
    }

    /** No rows, in what is left of the same storage. */
    WriteBuffer emptied() {
        return new WriteBuffer(distance, storage, sketches, used, new long[0], new int[0], new byte[0][]);
    }

    Segment segment() {
        boolean hasRecords = false;
        for (byte[] record : records) {
            hasRecords |= record.length > 0;
        }
        return new Segment(this, new RowIds.Few(ids), hasRecords ? new RowRecords.Listed(records) : RowRecords.none());
    }

    /** Adds rows whose ids are new, and keeps all in the given precision. */
    WriteBuffer with(RowBatch batch, RowEncoding encoding) {
        int size = size() + batch.size();
        if (used + batch.size() > storage.size() || encoding != storage.encoding()) {
            return movedTo(Rows.allocate(
                            encoding,
                            Math.max(2 * size, Math.min(2 * storage.size(), 2 * MAX_ROWS)),
                            batch.rows().dimensions()))
                    .with(batch, encoding);
        }
        long[] allIds = new long[size];
        int[] allSlots = new int[size];
        byte[][] allRecords = new byte[size][];
        for (int next = 0, old = 0, added = 0; next < size; next++) {
            if (added == batch.size() || (old < size() && ids[old] < batch.ids().get(added))) {
                allIds[next] = ids[old];
                allRecords[next] = records[old];
                allSlots[next] = slots[old++];
            } else {
                allIds[next] = batch.ids().get(added);
                allRecords[next] = batch.records().get(added);
                allSlots[next] = used + added;
                batch.rows().copy(added++, storage, allSlots[next]);
            }
        }
        return new WriteBuffer(distance, storage, sketches, used + batch.size(), allIds, allSlots, allRecords);
    }

    WriteBuffer without(long id) {
        int row = Arrays.binarySearch(ids, id);
        if (row < 0) {
            return this;
        }
        long[] keptIds = Arrays.copyOf(ids, size() - 1);
        int[] keptSlots = Arrays.copyOf(slots, size() - 1);
        byte[][] keptRecords = Arrays.copyOf(records, size() - 1);
        System.arraycopy(ids, row + 1, keptIds, row, keptIds.length - row);
        System.arraycopy(slots, row + 1, keptSlots, row, keptSlots.length - row);
        System.arraycopy(records, row + 1, keptRecords, row, keptRecords.length - row);
        return new WriteBuffer(distance, storage, sketches, used, keptIds, keptSlots, keptRecords);
    }

    @Override
    public MethodSpec spec() {
        return MethodSpec.of("scan");
    }

    /** The copy is no region's, since freeing it by hand would make a write wait for every other thread. */
    @Override
    public Rows rows() {
        return Memory.using(Memory::collected, () -> storage.select(slots));
    }

    @Override
    public void save(Sections sections) {
        new FlatEngine(rows(), distance).save(sections);
    }

    @Override
    public Searcher searcher() {
        Scorer scorer = Scorer.of(distance, storage);
        int[] allowed = new int[size()];
        int[] allowedSlots = new int[size()];
        double[] distances = new double[MAX_ROWS];
        return (query, collector) -> {
            int count = 0;
            for (int row = 0; row < slots.length; row++) {
                if (collector.allows(row)) {
                    allowed[count] = row;
                    allowedSlots[count++] = slots[row];
                }
            }
            scorer.bind(query);
            scorer.score(allowedSlots, count, distances);
            collector.work().visited(count, 0);
            collector.work().scored(count, storage);
            for (int i = 0; i < count; i++) {
                collector.offer(distances[i], allowed[i]);
            }
        };
    }

    private WriteBuffer movedTo(Rows larger) {
        int[] places = new int[size()];
        for (int row = 0; row < places.length; row++) {
            storage.copy(slots[row], larger, row);
            places[row] = row;
        }
        return new WriteBuffer(distance, larger, sketchesOf(larger), size(), ids, places, records);
    }

    private static SegmentSketches sketchesOf(Rows storage) {
        return new SegmentSketches(() -> storage, storage.size(), null);
    }
}
