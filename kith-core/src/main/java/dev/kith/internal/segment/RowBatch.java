package dev.kith.internal.segment;

import dev.kith.internal.exec.Workers;
import dev.kith.internal.kernel.RowEncoding;
import dev.kith.internal.store.Rows;
import java.util.Arrays;
import java.util.List;
import java.util.PrimitiveIterator;
import java.util.stream.IntStream;

/** Rows with their ids, in the order of the ids: what a segment is built from. */
public record RowBatch(Rows rows, RowIds ids) {
    private static final int IDS_PER_CHUNK = 1 << 14;

    /** Numbers rows in their order. */
    public static RowBatch numbered(Rows rows, long firstId) {
        return new RowBatch(rows, new RowIds.Range(firstId, rows.size()));
    }

    /** Pairs rows with ids, and refuses a repeated id. The rows are copied only if the ids do not ascend. */
    public static RowBatch of(Rows rows, long[] ids, Workers workers) {
        if (ids.length != rows.size()) {
            throw new IllegalArgumentException("there are " + rows.size() + " rows but " + ids.length + " ids");
        }
        long[] sorted = ids.clone();
        Arrays.sort(sorted);
        for (int i = 1; i < sorted.length; i++) {
            if (sorted[i] == sorted[i - 1]) {
                throw repeated(sorted[i], ids);
            }
        }
        RowIds ascending = RowIds.of(sorted);
        if (Arrays.equals(ids, sorted)) {
            return new RowBatch(rows, ascending);
        }
        int[] order = new int[ids.length];
        workers.silent().run("sorting", ids.length, IDS_PER_CHUNK, () -> (from, to) -> {
            for (int row = from; row < to; row++) {
                order[ascending.find(ids[row])] = row;
            }
        });
        return new RowBatch(rows.select(order), ascending);
    }

    /** The rows that remain in some segments. */
    static RowBatch gather(List<Segment> segments, RowEncoding encoding, int dimensions) {
        if (segments.size() == 1 && segments.getFirst().removedCount() == 0) {
            return new RowBatch(
                    segments.getFirst().engine().rows(), segments.getFirst().ids());
        }
        long[] ids = remainingIds(segments);
        Rows gathered = Rows.allocate(encoding, ids.length, dimensions);
        for (Segment segment : segments) {
            Rows rows = segment.engine().rows();
            int place = 0;
            for (PrimitiveIterator.OfInt remaining = segment.remaining().iterator(); remaining.hasNext(); ) {
                int row = remaining.nextInt();
                long id = segment.ids().get(row);
                while (ids[place] != id) {
                    place++;
                }
                rows.copy(row, gathered, place);
            }
        }
        return new RowBatch(gathered, RowIds.of(ids));
    }

    /** The ids that remain in some segments, in ascending order. */
    static long[] remainingIds(List<Segment> segments) {
        long[] ids = new long[segments.stream().mapToInt(Segment::size).sum()];
        int[] next = {0};
        for (Segment segment : segments) {
            segment.remaining().forEach(row -> ids[next[0]++] = segment.ids().get(row));
        }
        Arrays.sort(ids);
        return ids;
    }

    public int size() {
        return rows.size();
    }

    /** The same rows as floats, if that changes no value. */
    RowBatch narrowed() {
        if (rows.encoding() == RowEncoding.FLOAT) {
            return this;
        }
        for (int row = 0; row < size(); row++) {
            for (int column = 0; column < rows.dimensions(); column++) {
                double value = rows.get(row, column);
                if ((float) value != value) {
                    return this;
                }
            }
        }
        Rows floats = Rows.allocate(RowEncoding.FLOAT, size(), rows.dimensions());
        for (int row = 0; row < size(); row++) {
            rows.copy(row, floats, row);
        }
        return new RowBatch(floats, ids);
    }

    private static IllegalArgumentException repeated(long id, long[] ids) {
        int[] rows = IntStream.range(0, ids.length)
                .filter(row -> ids[row] == id)
                .limit(2)
                .toArray();
        return new IllegalArgumentException("the id " + id + " is repeated, in rows " + rows[0] + " and " + rows[1]);
    }
}
