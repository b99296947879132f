package dev.kith.io.internal.array;

import dev.kith.io.internal.json.JsonTree;
import dev.kith.io.internal.source.FileContent;
import dev.kith.io.internal.source.FormatException;
import dev.kith.io.internal.source.LibraryCall;
import dev.kith.io.internal.source.MessageText;
import dev.kith.io.internal.source.ReadSettings;
import dev.kith.io.internal.source.TableSource;
import java.io.IOException;
import java.io.InputStream;
import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Opens a safetensors file: the length of a JSON header, the header, and then the tensors that it lists. */
public final class SafetensorsFile extends ArrayArchive {
    /** The format's own limit. */
    private static final int MAX_HEADER_BYTES = 100_000_000;

    private record Tensor(String type, long[] axes, long[] range) {}

    private final Map<String, Tensor> tensors = new LinkedHashMap<>();
    private final MemorySegment data;

    private SafetensorsFile(FileContent content, ReadSettings options) throws IOException {
        super(content, options);
        InputStream in = content.stream(0);
        long length = ByteBuffer.wrap(in.readNBytes(Long.BYTES))
                .order(ByteOrder.LITTLE_ENDIAN)
                .getLong();
        if (length > Math.min(MAX_HEADER_BYTES, content.size() - Long.BYTES)) {
            throw new FormatException(content.name(), "the safetensors header is cut or damaged");
        }
        Map<?, ?> header = (Map<?, ?>) JsonTree.parse(new String(in.readNBytes((int) length), StandardCharsets.UTF_8));
        header.forEach((name, entry) -> {
            if (!name.equals("__metadata__") && entry instanceof Map<?, ?> tensor) {
                tensors.put(
                        name.toString(),
                        new Tensor(
                                String.valueOf(tensor.get("dtype")),
                                longs(tensor.get("shape")),
                                longs(tensor.get("data_offsets"))));
            }
        });
        data = content.segment(Long.BYTES + length);
    }

    public static TableSource open(FileContent content, ReadSettings options) {
        return LibraryCall.on(content.name(), () -> new SafetensorsFile(content, options).choose());
    }

    @Override
    List<String> names() {
        return List.copyOf(tensors.keySet());
    }

    @Override
    boolean hasColumns(String array) {
        return tensor(array).axes.length > 1;
    }

    @Override
    ArraySource array(String array) {
        return LibraryCall.on(content.name(), () -> {
            Tensor tensor = tensor(array);
            ItemType type = type(array, tensor.type);
            ArrayShape shape = ArrayShape.of(label(array), tensor.axes, type.bytes(), false);
            long bytes = shape.rows() * shape.rowStride();
            ArrayShape.requireSize(label(array), bytes, Math.min(tensor.range[1], data.byteSize()) - tensor.range[0]);
            return new ArraySource(label(array), data.asSlice(tensor.range[0], bytes), type, shape, options);
        });
    }

    private Tensor tensor(String name) {
        return Objects.requireNonNull(tensors.get(name));
    }

    private ItemType type(String array, String name) {
        return switch (name) {
            case "BOOL" -> ItemType.littleEndian('b', 1);
            case "BF16" -> ItemType.littleEndian('g', 2);
            case "F16", "F32", "F64", "I8", "I16", "I32", "I64", "U8", "U16", "U32", "U64" ->
                ItemType.littleEndian(
                        Character.toLowerCase(name.charAt(0)), Integer.parseInt(name.substring(1)) / Byte.SIZE);
            default ->
                throw new FormatException(
                        label(array),
                        "the tensor holds items of type " + MessageText.quote(name) + "; convert it to float16");
        };
    }

    private static long[] longs(@Nullable Object list) {
        return JsonTree.items(list).stream()
                .mapToLong(item -> Long.parseUnsignedLong(item.toString()))
                .toArray();
    }
}
