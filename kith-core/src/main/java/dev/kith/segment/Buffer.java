package dev.kith.segment;

import dev.kith.kernel.Element;
import dev.kith.scan.PlainScan;
import dev.kith.search.Distance;
import dev.kith.search.Engine;
import dev.kith.search.Scorer;
import dev.kith.search.Searcher;
import dev.kith.search.Spec;
import dev.kith.store.Rows;
import dev.kith.store.Sections;
import java.util.Arrays;

/**
 * The newest few rows, which cost nothing to add or remove and are all scored by each search.
 *
 * <p>A buffer shares its storage with the buffers that follow it. They write only to slots from {@code used} on,
 * which this one never reads.
 *
 * @param ids the ids, in ascending order
 * @param slots where in the storage the row of each id lies
 */
record Buffer(Distance distance, Rows storage, int used, long[] ids, int[] slots) implements Engine {
    static final int MOST_ROWS = Scorer.BLOCK;

    static Buffer empty(Distance distance) {
        return new Buffer(distance, Rows.allocate(Element.FLOAT, 0, 0), 0, new long[0], new int[0]);
    }

    int size() {
        return ids.length;
    }

    boolean hasRoomFor(Batch batch) {
        return batch.size() <= MOST_ROWS - size();
    }

    /** No rows, in what is left of the same storage. */
    Buffer emptied() {
        return new Buffer(distance, storage, used, new long[0], new int[0]);
    }

    Segment segment() {
        return new Segment(this, new Ids.Few(ids));
    }

    /** Adds rows whose ids are new, and keeps all in the given precision. */
    Buffer with(Batch batch, Element element) {
        int size = size() + batch.size();
        if (used + batch.size() > storage.size() || element != storage.element()) {
            return movedTo(Rows.allocate(
                            element,
                            Math.max(2 * size, Math.min(2 * storage.size(), 2 * MOST_ROWS)),
                            batch.rows().dimensions()))
                    .with(batch, element);
        }
        long[] allIds = new long[size];
        int[] allSlots = new int[size];
        for (int next = 0, old = 0, added = 0; next < size; next++) {
            if (added == batch.size() || (old < size() && ids[old] < batch.ids().get(added))) {
                allIds[next] = ids[old];
                allSlots[next] = slots[old++];
            } else {
                allIds[next] = batch.ids().get(added);
                allSlots[next] = used + added;
                batch.rows().copy(added++, storage, allSlots[next]);
            }
        }
        return new Buffer(distance, storage, used + batch.size(), allIds, allSlots);
    }

    Buffer without(long id) {
        int row = Arrays.binarySearch(ids, id);
        if (row < 0) {
            return this;
        }
        long[] keptIds = Arrays.copyOf(ids, size() - 1);
        int[] keptSlots = Arrays.copyOf(slots, size() - 1);
        System.arraycopy(ids, row + 1, keptIds, row, keptIds.length - row);
        System.arraycopy(slots, row + 1, keptSlots, row, keptSlots.length - row);
        return new Buffer(distance, storage, used, keptIds, keptSlots);
    }

    @Override
    public Spec spec() {
        return Spec.of("scan");
    }

    @Override
    public Rows rows() {
        return storage.select(slots);
    }

    @Override
    public void save(Sections sections) {
        new PlainScan(rows(), distance).save(sections);
    }

    @Override
    public Searcher searcher() {
        Scorer scorer = Scorer.of(distance, storage);
        int[] allowed = new int[size()];
        int[] allowedSlots = new int[size()];
        double[] distances = new double[MOST_ROWS];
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

    private Buffer movedTo(Rows larger) {
        int[] places = new int[size()];
        for (int row = 0; row < places.length; row++) {
            storage.copy(slots[row], larger, row);
            places[row] = row;
        }
        return new Buffer(distance, larger, size(), ids, places);
    }
}
