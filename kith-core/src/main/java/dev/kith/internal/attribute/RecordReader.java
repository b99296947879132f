package dev.kith.internal.attribute;

import static java.nio.ByteOrder.LITTLE_ENDIAN;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.time.Instant;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Decodes what {@link RecordWriter} wrote. */
public final class RecordReader {
    private final ByteBuffer buffer;

    /** Positions a reader at the first attribute. */
    private RecordReader(byte[] record) {
        buffer = ByteBuffer.wrap(record).order(LITTLE_ENDIAN);
        if (record.length > 0) {
            skip(Math.max(0, length() - 1));
        }
    }

    public static boolean hasKey(byte[] record) {
        return record.length > 0 && record[0] != 0;
    }

    /** The key of a row, or its id if it has none. */
    public static String key(byte[] record, long id) {
        return hasKey(record) ? new String(keyBytes(record), UTF_8) : Long.toString(id);
    }

    /** The attributes, in the order in which they were given. */
    public static Map<String, Object> attributes(byte[] record) {
        Map<String, Object> attributes = new LinkedHashMap<>();
        for (RecordReader reader = new RecordReader(record); reader.buffer.hasRemaining(); ) {
            String name = reader.text();
            Object value = reader.value();
            if (value != null) {
                attributes.put(name, value);
            }
        }
        return Collections.unmodifiableMap(attributes);
    }

    /** One attribute, or null if the row lacks it. */
    public static @Nullable Object value(byte[] record, String name) {
        RecordReader reader = new RecordReader(record);
        return reader.seek(name.getBytes(UTF_8)) ? reader.value() : null;
    }

    /** One attribute as it was spelled or else as it prints, or the empty text if the row lacks it. */
    public static String spelling(byte[] record, String name) {
        RecordReader reader = new RecordReader(record);
        if (!reader.seek(name.getBytes(UTF_8))) {
            return "";
        }
        if (record[reader.buffer.position()] == RecordWriter.SPELLED) {
            reader.skip(1);
            return reader.text();
        }
        return String.valueOf(reader.value());
    }

    /** The UTF-8 bytes of the key of a record that has one. */
    static byte[] keyBytes(byte[] record) {
        RecordReader reader = new RecordReader(record);
        int end = reader.buffer.position();
        reader.buffer.position(0);
        return Arrays.copyOfRange(record, end - (reader.length() - 1), end);
    }

    /** Moves to the value of an attribute, and says whether there is one. */
    private boolean seek(byte[] name) {
        while (buffer.hasRemaining()) {
            int length = length();
            int start = skip(length);
            if (Arrays.equals(buffer.array(), start, start + length, name, 0, name.length)) {
                return true;
            }
            if (buffer.get(buffer.position()) == RecordWriter.TEXT) {
                skip(1);
                skip(length());
            } else {
                var _ = value();
            }
        }
        return false;
    }

    private @Nullable Object value() {
        byte tag = buffer.get();
        if (tag == RecordWriter.SPELLED) {
            skip(length());
            tag = buffer.get();
        }
        return switch (tag) {
            case RecordWriter.MISSING -> null;
            case RecordWriter.TEXT -> text();
            case RecordWriter.INT -> Integer.valueOf(buffer.getInt());
            case RecordWriter.LONG -> Long.valueOf(buffer.getLong());
            case RecordWriter.FLOAT -> Float.valueOf(buffer.getFloat());
            case RecordWriter.DOUBLE -> Double.valueOf(buffer.getDouble());
            case RecordWriter.FALSE -> false;
            case RecordWriter.TRUE -> true;
            case RecordWriter.INSTANT -> Instant.ofEpochSecond(buffer.getLong(), buffer.getInt());
            case RecordWriter.LIST -> {
                String[] elements = new String[Math.min(length(), buffer.remaining())];
                Arrays.setAll(elements, _ -> text());
                yield List.of(elements);
            }
            default -> throw new IllegalStateException("an attribute has the unknown type " + tag);
        };
    }

    private String text() {
        int length = length();
        return new String(buffer.array(), skip(length), length, UTF_8);
    }

    private int length() {
        int length = 0;
        for (int shift = 0, next = -1; next < 0; shift += 7) {
            next = buffer.get();
            length |= (next & 0x7F) << shift;
        }
        return length;
    }

    /** Moves on, and returns where it was. */
    private int skip(int bytes) {
        int start = buffer.position();
        buffer.position(start + bytes);
        return start;
    }
}
