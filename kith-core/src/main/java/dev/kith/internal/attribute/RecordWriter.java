package dev.kith.internal.attribute;

import static java.nio.ByteOrder.LITTLE_ENDIAN;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Encodes one row's key and attributes, as {@code docs/file-format.md} specifies. */
public final class RecordWriter {
    /** The most bytes that a row's key and attributes may take. */
    public static final int MAX_BYTES = 64 << 20;

    static final byte MISSING = 0;
    static final byte TEXT = 1;
    static final byte INT = 2;
    static final byte LONG = 3;
    static final byte FLOAT = 4;
    static final byte DOUBLE = 5;
    static final byte FALSE = 6;
    static final byte TRUE = 7;
    static final byte INSTANT = 8;
    static final byte LIST = 9;
    static final byte SPELLED = 10;

    /** Room for a tag and the largest value of a fixed size, or for a length. */
    static final int MAX_FIXED_BYTES = 16;

    private ByteBuffer buffer = ByteBuffer.allocate(128).order(LITTLE_ENDIAN);

    /** Starts a record. A row without a key goes by its id. */
    public RecordWriter(@Nullable String key) {
        if (key == null) {
            length(0);
        } else {
            byte[] bytes = AttributeValues.checkedText("the key", key).getBytes(UTF_8);
            length(bytes.length + 1);
            room(bytes.length).put(bytes);
        }
    }

    /** Adds an attribute, unless its value is null. */
    public void add(String name, @Nullable Object given) {
        if (given != null) {
            text(AttributeValues.checkedText("the name of an attribute", name));
            value(AttributeValues.of(name, given));
        }
    }

    /** Adds an attribute with the text that it was read from, which is stored only if the value prints otherwise. */
    public void addSpelled(String name, @Nullable Object given, String spelling) {
        Object value = given == null ? null : AttributeValues.of(name, given);
        if (spelling.equals(value == null ? "" : value.toString())) {
            add(name, value);
            return;
        }
        text(AttributeValues.checkedText("the name of an attribute", name));
        room(1).put(SPELLED);
        text(AttributeValues.checkedText("the attribute '" + name + "'", spelling));
        value(value);
    }

    /** The record, which is empty if there is neither a key nor an attribute. */
    public byte[] bytes() {
        return buffer.position() == 1 && buffer.get(0) == 0
                ? RowRecords.EMPTY
                : Arrays.copyOf(buffer.array(), buffer.position());
    }

    private void value(@Nullable Object value) {
        ByteBuffer out = room(MAX_FIXED_BYTES);
        switch (value) {
            case null -> out.put(MISSING);
            case Integer number -> out.put(INT).putInt(number);
            case Long number -> out.put(LONG).putLong(number);
            case Float number -> out.put(FLOAT).putFloat(number);
            case Double number -> out.put(DOUBLE).putDouble(number);
            case Boolean truth -> out.put(truth ? TRUE : FALSE);
            case Instant time -> out.put(INSTANT).putLong(time.getEpochSecond()).putInt(time.getNano());
            case List<?> list -> {
                out.put(LIST);
                length(list.size());
                list.forEach(element -> text((String) element));
            }
            default -> {
                out.put(TEXT);
                text((String) value);
            }
        }
    }

    private void text(String text) {
        byte[] bytes = text.getBytes(UTF_8);
        length(bytes.length);
        room(bytes.length).put(bytes);
    }

    /** Unsigned LEB128: seven bits a byte, the lowest first. */
    private void length(int length) {
        ByteBuffer out = room(MAX_FIXED_BYTES);
        int rest = length;
        for (; rest >= 0x80; rest >>>= 7) {
            out.put((byte) (rest | 0x80));
        }
        out.put((byte) rest);
    }

    private ByteBuffer room(int bytes) {
        if (bytes > MAX_BYTES - buffer.position()) {
            throw new IllegalArgumentException("a key and its attributes may take at most " + MAX_BYTES + " bytes");
        }
        if (bytes > buffer.remaining()) {
            buffer = ByteBuffer.allocate(2 * (buffer.position() + bytes))
                    .order(LITTLE_ENDIAN)
                    .put(buffer.flip());
        }
        return buffer;
    }
}
