package dev.kith.internal.codec;

import dev.kith.internal.exec.Workers;
import dev.kith.internal.store.Memory;
import dev.kith.internal.store.Rows;
import java.lang.foreign.MemorySegment;
import java.util.stream.IntStream;

/** Points that are computed from their rows each time that they are read. */
record RowPoints(Rows rows, QuantizerTransform transform) implements PointSource {
    private static final long MAX_KEPT_BYTES = 1L << 30;

    static PointSource of(Rows rows, QuantizerTransform transform, Workers workers) {
        RowPoints computed = new RowPoints(rows, transform);
        int stride = transform.layout().stride();
        long bytes = (long) rows.size() * stride * Float.BYTES;
        if (transform.projection() == null || bytes > MAX_KEPT_BYTES) {
            return computed;
        }
        MemorySegment kept = Memory.allocate(bytes);
        int[] all = IntStream.range(0, rows.size()).toArray();
        workers.run("projecting", all.length, Quantizer.ROWS_PER_CHUNK / 4, () -> {
            Reader reader = computed.reader();
            return (from, to) -> MemorySegment.copy(
                    reader.read(all, from, to),
                    0,
                    kept,
                    StoredPoints.FLOAT,
                    (long) from * stride * Float.BYTES,
                    (to - from) * stride);
        });
        return new StoredPoints(kept, transform.layout());
    }

    @Override
    public int size() {
        return rows.size();
    }

    @Override
    public CodeLayout layout() {
        return transform.layout();
    }

    @Override
    public Reader reader() {
        PointTransformer transformer = new PointTransformer(transform);
        return (list, from, to) -> transformer.rows(rows, list, from, to);
    }
}
