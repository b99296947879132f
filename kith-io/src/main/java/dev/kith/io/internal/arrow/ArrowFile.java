package dev.kith.io.internal.arrow;

import dev.kith.io.internal.columnar.ColumnType;
import dev.kith.io.internal.columnar.ColumnarFile;
import dev.kith.io.internal.columnar.ColumnarSource;
import dev.kith.io.internal.source.FileContent;
import dev.kith.io.internal.source.LibraryCall;
import dev.kith.io.internal.source.ReadLimits;
import dev.kith.io.internal.source.ReadSettings;
import dev.kith.io.internal.source.TableSource;
import java.io.EOFException;
import java.io.IOException;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.arrow.flatbuf.DictionaryBatch;
import org.apache.arrow.flatbuf.Endianness;
import org.apache.arrow.flatbuf.Footer;
import org.apache.arrow.flatbuf.Message;
import org.apache.arrow.flatbuf.MessageHeader;
import org.apache.arrow.flatbuf.RecordBatch;
import org.apache.arrow.flatbuf.Schema;

/** An Arrow file, whose footer lists its messages, or a stream, in which they follow each other. */
public final class ArrowFile implements ColumnarFile {
    private static final String MAGIC = "ARROW1";
    private static final int CONTINUATION = -1;

    private final String name;
    private final List<ArrowField> roots = new ArrayList<>();
    /** For each column, the fields from the root down to its values. */
    private final List<List<ArrowField>> paths = new ArrayList<>();

    private final List<ColumnType> columns = new ArrayList<>();
    private final List<ArrowBatch> batches = new ArrayList<>();
    private final Map<Long, List<ArrowArray>> dictionaries = new HashMap<>();
    private String pandasMetadata = "";

    private ArrowFile(FileContent content) throws IOException {
        name = content.name();
        MemorySegment bytes = content.segment(0);
        long at = content.startsWith(MAGIC) ? Long.BYTES : 0;
        if (at > 0 && !content.endsWith(MAGIC)) {
            throw new EOFException();
        }
        if (at > 0) {
            long footerEnd = bytes.byteSize() - MAGIC.length() - Integer.BYTES;
            int length = bytes.get(ArrowArray.INT, footerEnd);
            Footer footer = Footer.getRootAsFooter(
                    bytes.asSlice(footerEnd - length, length).asByteBuffer());
            readSchema(footer.schema());
            for (int i = 0; i < footer.dictionariesLength(); i++) {
                readMessage(bytes, footer.dictionaries(i).offset());
            }
            for (int i = 0; i < footer.recordBatchesLength(); i++) {
                readMessage(bytes, footer.recordBatches(i).offset());
            }
        } else {
            while (at < bytes.byteSize()) {
                at = readMessage(bytes, at);
            }
        }
    }

    public static TableSource open(FileContent content, ReadSettings options) {
        return LibraryCall.on(
                content.name(), () -> new ColumnarSource(content.name(), List.of(new ArrowFile(content)), options));
    }

    /** Reads one message, and returns where the next one starts. */
    private long readMessage(MemorySegment bytes, long offset) {
        long start = offset + (bytes.get(ArrowArray.INT, offset) == CONTINUATION ? Long.BYTES : Integer.BYTES);
        int length = bytes.get(ArrowArray.INT, start - Integer.BYTES);
        if (length == 0) {
            return bytes.byteSize();
        }
        Message message = Message.getRootAsMessage(bytes.asSlice(start, length).asByteBuffer());
        MemorySegment body = bytes.asSlice(start + length, message.bodyLength());
        switch (message.headerType()) {
            case MessageHeader.Schema -> readSchema((Schema) message.header(new Schema()));
            case MessageHeader.DictionaryBatch ->
                readDictionary((DictionaryBatch) message.header(new DictionaryBatch()), body);
            case MessageHeader.RecordBatch ->
                batches.add(new ArrowBatch(
                        (RecordBatch) message.header(new RecordBatch()), body, roots, Map.copyOf(dictionaries)));
            default -> throw new UnsupportedOperationException("a tensor");
        }
        return start + length + body.byteSize();
    }

    private void readSchema(Schema schema) {
        if (schema.endianness() != Endianness.Little || !roots.isEmpty()) {
            throw new UnsupportedOperationException("big-endian numbers, or a second schema");
        }
        int[] count = {0};
        for (int i = 0; i < schema.fieldsLength(); i++) {
            roots.add(ArrowField.of(schema.fields(i), name, 0, count));
            collect(List.of(roots.getLast()));
        }
        for (int i = 0; i < schema.customMetadataLength(); i++) {
            if ("pandas".equals(schema.customMetadata(i).key())) {
                pandasMetadata = schema.customMetadata(i).value();
            }
        }
    }

    private void collect(List<ArrowField> path) {
        if (path.getLast().children().isEmpty()) {
            paths.add(path);
            columns.add(type(path));
        }
        for (ArrowField child : path.getLast().children()) {
            collect(Stream.concat(path.stream(), Stream.of(child)).toList());
        }
    }

    private void readDictionary(DictionaryBatch batch, MemorySegment body) {
        ArrowField field = paths.stream()
                .map(List::getLast)
                .filter(leaf -> leaf.indexBits() > 0 && leaf.dictionary() == batch.id())
                .findFirst()
                .orElseThrow()
                .decoded();
        List<ArrowArray> pieces =
                new ArrayList<>(batch.isDelta() ? dictionaries.getOrDefault(batch.id(), List.of()) : List.of());
        pieces.add(new ArrowBatch(batch.data(), body, List.of(field), Map.of()).array(field));
        dictionaries.put(batch.id(), pieces);
    }

    @Override
    public String name() {
        return name;
    }

    @Override
    public int size() {
        return ReadLimits.checkRows(
                name, batches.stream().mapToLong(ArrowBatch::size).sum());
    }

    @Override
    public List<ColumnType> columns() {
        return columns;
    }

    @Override
    public String pandasMetadata() {
        return pandasMetadata;
    }

    @Override
    public Pass open() {
        return (column, _) -> new ArrowCells(batches.iterator(), paths.get(column));
    }

    /** The name leaves out the item of a list. */
    private static ColumnType type(List<ArrowField> path) {
        String name = IntStream.range(0, path.size())
                .filter(i -> i == 0 || !path.get(i - 1).isList())
                .mapToObj(i -> path.get(i).name())
                .collect(Collectors.joining("."));
        return new ColumnType(
                name.strip(),
                path.getLast().value(),
                path.getLast().precision(),
                path.stream().anyMatch(ArrowField::isList));
    }
}
