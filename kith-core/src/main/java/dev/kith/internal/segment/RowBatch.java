package dev.kith.internal.segment;

import dev.kith.internal.attribute.RecordReader;
import dev.kith.internal.attribute.RowRecords;
import dev.kith.internal.exec.Workers;
import dev.kith.internal.kernel.RowEncoding;
import dev.kith.internal.store.RowConversions;
import dev.kith.internal.store.Rows;
import dev.kith.internal.store.Sections;
import java.util.Arrays;
import java.util.List;
import java.util.PrimitiveIterator;
import java.util.function.LongFunction;
import java.util.stream.IntStream;

/** Rows with their ids and records, in the order of the ids: what a segment is built from. */
public record RowBatch(Rows rows, RowIds ids, RowRecords records) {
    private static final int IDS_PER_CHUNK = 1 << 14;

    /** Numbers rows in their order. */
    public static RowBatch numbered(Rows rows, long firstId) {
        return new RowBatch(rows, new RowIds.Range(firstId, rows.size()), RowRecords.none());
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
            return new RowBatch(rows, ascending, RowRecords.none());
        }
        int[] order = new int[ids.length];
        workers.silent().run("sorting", ids.length, IDS_PER_CHUNK, () -> (from, to) -> {
            for (int row = from; row < to; row++) {
                order[ascending.find(ids[row])] = row;
            }
        });
        return new RowBatch(rows.select(order), ascending, RowRecords.none());
    }

    static RowBatch open(Sections sections) {
        return new RowBatch(Rows.open(sections), RowIds.open(sections), RowRecords.open(sections));
    }

    void save(Sections sections) {
        rows.save(sections);
        ids.save(sections);
        records.save(sections);
    }

    /** The same rows, each with the record for its id. */
    public RowBatch withRecords(LongFunction<byte[]> recordOfId) {
        byte[][] listed = new byte[size()][];
        Arrays.setAll(listed, row -> recordOfId.apply(ids.get(row)));
        return new RowBatch(rows, ids, new RowRecords.Listed(listed));
    }

    /** A copy of the rows that remain in some segments, with their records if those are wanted. */
    static RowBatch gather(List<Segment> segments, Snapshot.Shape shape, boolean withRecords) {
        long[] ids = remainingIds(segments);
        Rows gathered = Rows.allocate(shape.encoding(), ids.length, shape.dimensions());
        boolean hasRecords =
                withRecords && segments.stream().anyMatch(segment -> !(segment.records() instanceof RowRecords.None));
        int[] sourceSegments = new int[hasRecords ? ids.length : 0];
        int[] sourceRows = new int[sourceSegments.length];
        for (int source = 0; source < segments.size(); source++) {
            Segment segment = segments.get(source);
            Rows rows = segment.engine().rows();
            int place = -1;
            for (PrimitiveIterator.OfInt remaining = segment.remaining().iterator(); remaining.hasNext(); ) {
                int row = remaining.nextInt();
                long id = segment.ids().get(row);
                place = ids[place + 1] == id ? place + 1 : Arrays.binarySearch(ids, place + 1, ids.length, id);
                rows.copy(row, gathered, place);
                if (hasRecords) {
                    sourceSegments[place] = source;
                    sourceRows[place] = row;
                }
            }
        }
        RowRecords records = RowRecords.pack(
                sourceRows.length,
                place -> segments.get(sourceSegments[place]).records().get(sourceRows[place]));
        return new RowBatch(gathered, RowIds.of(ids), records);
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

    boolean hasKeys() {
        return !(records instanceof RowRecords.None)
                && IntStream.range(0, size()).anyMatch(row -> RecordReader.hasKey(records.get(row)));
    }

    /** The same rows, rounded to an encoding. */
    RowBatch converted(RowEncoding encoding) {
        return new RowBatch(RowConversions.convert(rows, encoding), ids, records);
    }

    private static IllegalArgumentException repeated(long id, long[] ids) {
        int[] rows = IntStream.range(0, ids.length)
                .filter(row -> ids[row] == id)
                .limit(2)
                .toArray();
        return new IllegalArgumentException("the id " + id + " is repeated, in rows " + rows[0] + " and " + rows[1]);
    }
}
