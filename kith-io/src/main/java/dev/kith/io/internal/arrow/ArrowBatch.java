package dev.kith.io.internal.arrow;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import org.apache.arrow.flatbuf.Buffer;
import org.apache.arrow.flatbuf.CompressionType;
import org.apache.arrow.flatbuf.RecordBatch;
import org.apache.commons.compress.compressors.lz4.FramedLZ4CompressorInputStream;
import org.apache.commons.compress.compressors.zstandard.ZstdCompressorInputStream;

/** One batch of rows: a list of buffers, in the order of the fields. A buffer is unpacked when its field is read. */
final class ArrowBatch {
    private static final long NOT_COMPRESSED = -1;

    /** Where a field's length and buffers are listed. */
    private record Slot(int node, int firstBuffer, int buffers) {}

    private final RecordBatch batch;
    private final MemorySegment body;
    private final Map<Long, List<ArrowArray>> dictionaries;
    private final Map<Integer, Slot> slots = new HashMap<>();
    private int buffers;
    private int views;

    ArrowBatch(
            RecordBatch batch, MemorySegment body, List<ArrowField> fields, Map<Long, List<ArrowArray>> dictionaries) {
        this.batch = batch;
        this.body = body;
        this.dictionaries = dictionaries;
        fields.forEach(this::place);
        if (slots.size() != batch.nodesLength()
                || buffers != batch.buffersLength()
                || fields.isEmpty()
                || batch.length() != batch.nodes(0).length()) {
            throw new IllegalArgumentException("a batch does not match the schema");
        }
    }

    int size() {
        return Math.toIntExact(batch.length());
    }

    ArrowArray array(ArrowField field) {
        Slot slot = Objects.requireNonNull(slots.get(field.number()));
        List<MemorySegment> own = IntStream.range(0, slot.buffers)
                .mapToObj(i -> unpack(batch.buffers(slot.firstBuffer + i)))
                .toList();
        return new ArrowArray(
                field,
                Math.toIntExact(batch.nodes(slot.node).length()),
                own,
                dictionaries.getOrDefault(field.dictionary(), List.of()));
    }

    private void place(ArrowField field) {
        int count = field.buffers() + (field.isView() ? Math.toIntExact(batch.variadicBufferCounts(views++)) : 0);
        slots.put(field.number(), new Slot(slots.size(), buffers, count));
        buffers += count;
        field.children().forEach(this::place);
    }

    /** A compressed buffer follows its unpacked length. */
    private MemorySegment unpack(Buffer buffer) {
        MemorySegment stored = body.asSlice(buffer.offset(), buffer.length());
        if (batch.compression() == null || stored.byteSize() == 0) {
            return stored;
        }
        long length = stored.get(ArrowArray.LONG, 0);
        if (length == NOT_COMPRESSED) {
            return stored.asSlice(Long.BYTES);
        }
        InputStream packed = new ByteArrayInputStream(stored.asSlice(Long.BYTES).toArray(ValueLayout.JAVA_BYTE));
        try (InputStream in = batch.compression().codec() == CompressionType.ZSTD
                ? new ZstdCompressorInputStream(packed)
                : new FramedLZ4CompressorInputStream(packed)) {
            return MemorySegment.ofArray(in.readNBytes(Math.toIntExact(length)));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
