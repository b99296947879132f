package dev.kith.io.internal.arrow;

import dev.kith.io.internal.columnar.CellReader;
import dev.kith.io.internal.source.BadCellException;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.time.Instant;
import java.time.LocalTime;
import java.util.HexFormat;
import java.util.List;
import java.util.Objects;
import org.apache.arrow.flatbuf.Type;

/** One field's values in one batch, as Arrow's columnar format lays them out: validity bits, and then the values. */
record ArrowArray(ArrowField field, int size, List<MemorySegment> buffers, List<ArrowArray> dictionary) {
    static final ValueLayout.OfInt INT = ValueLayout.JAVA_INT_UNALIGNED.withOrder(ByteOrder.LITTLE_ENDIAN);
    static final ValueLayout.OfLong LONG = ValueLayout.JAVA_LONG_UNALIGNED.withOrder(ByteOrder.LITTLE_ENDIAN);

    private static final ValueLayout.OfShort SHORT =
            ValueLayout.JAVA_SHORT_UNALIGNED.withOrder(ByteOrder.LITTLE_ENDIAN);
    private static final int VIEW_BYTES = 16;
    private static final int MAX_INLINE_BYTES = 12;

    /** A value of a dictionary. */
    private record Entry(ArrowArray values, int index) {}

    boolean isNull(int i) {
        Objects.checkIndex(i, size);
        if (field.type() == Type.Null || (buffers.getFirst().byteSize() > 0 && !bit(0, i))) {
            return true;
        }
        return field.indexBits() > 0 && entry(i).values.isNull(entry(i).index);
    }

    /** Where a list's items start. */
    int offset(int i) {
        return field.type() == Type.FixedSizeList
                ? Math.multiplyExact(i, field.detail())
                : Math.toIntExact(integer(i, field.bits(), true));
    }

    double number(int i) {
        if (field.indexBits() > 0) {
            return entry(i).values.number(entry(i).index);
        }
        return switch (field.type()) {
            case Type.FloatingPoint ->
                switch (field.bits()) {
                    case Short.SIZE -> Float.float16ToFloat((short) signed(i));
                    case Float.SIZE -> Float.intBitsToFloat((int) signed(i));
                    default -> Double.longBitsToDouble(signed(i));
                };
            case Type.Int ->
                BadCellException.exactly(integer(i, field.bits(), field.detail() == 1), field.detail() == 0);
            case Type.Date, Type.Timestamp -> CellReader.days(Instant.EPOCH.plus(signed(i), field.unit()));
            default -> Double.parseDouble(text(i));
        };
    }

    String text(int i) {
        if (field.indexBits() > 0) {
            return entry(i).values.text(entry(i).index);
        }
        return switch (field.type()) {
            case Type.Bool -> bit(1, i) ? "True" : "False";
            case Type.Int ->
                field.detail() == 1 ? Long.toString(signed(i)) : Long.toUnsignedString(integer(i, field.bits(), false));
            case Type.Duration -> Long.toString(signed(i));
            case Type.FloatingPoint ->
                field.bits() == Double.SIZE ? Double.toString(number(i)) : Float.toString((float) number(i));
            case Type.Date, Type.Timestamp -> CellReader.text(Instant.EPOCH.plus(signed(i), field.unit()));
            case Type.Time -> LocalTime.MIDNIGHT.plus(signed(i), field.unit()).toString();
            case Type.Decimal -> decimal(bytes(i));
            case Type.Utf8, Type.LargeUtf8, Type.Utf8View -> new String(bytes(i), StandardCharsets.UTF_8);
            case Type.Struct_ -> "";
            default -> HexFormat.of().formatHex(bytes(i));
        };
    }

    private String decimal(byte[] littleEndian) {
        byte[] bytes = new byte[littleEndian.length];
        for (int i = 0; i < bytes.length; i++) {
            bytes[i] = littleEndian[bytes.length - 1 - i];
        }
        return new BigDecimal(new BigInteger(bytes), field.detail()).toPlainString();
    }

    private byte[] bytes(int i) {
        MemorySegment value;
        if (field.isView()) {
            // A view has its length, and then a short value itself, or a prefix, a buffer's number and an offset.
            MemorySegment view = buffers.get(1).asSlice((long) VIEW_BYTES * i, VIEW_BYTES);
            int length = view.getAtIndex(INT, 0);
            value = length <= MAX_INLINE_BYTES
                    ? view.asSlice(Integer.BYTES, length)
                    : buffers.get(2 + view.getAtIndex(INT, 2)).asSlice(view.getAtIndex(INT, 3), length);
        } else if (buffers.size() > 2) {
            value = buffers.get(2).asSlice(signed(i), signed(i + 1) - signed(i));
        } else {
            value = buffers.get(1).asSlice((long) i * field.bits() / Byte.SIZE, field.bits() / Byte.SIZE);
        }
        return value.toArray(ValueLayout.JAVA_BYTE);
    }

    private Entry entry(int i) {
        long index = integer(i, field.indexBits(), false);
        for (ArrowArray piece : dictionary) {
            if (index < piece.size) {
                return new Entry(piece, Math.toIntExact(index));
            }
            index -= piece.size;
        }
        throw new IllegalArgumentException("an index lies outside its dictionary");
    }

    private long signed(int i) {
        return integer(i, field.bits(), true);
    }

    private long integer(int i, int bits, boolean signed) {
        MemorySegment values = buffers.get(1);
        long value = switch (bits) {
            case Byte.SIZE -> values.get(ValueLayout.JAVA_BYTE, i);
            case Short.SIZE -> values.getAtIndex(SHORT, i);
            case Integer.SIZE -> values.getAtIndex(INT, i);
            case Long.SIZE -> values.getAtIndex(LONG, i);
            default -> throw new IllegalArgumentException("an integer has " + bits + " bits");
        };
        return signed ? value : value & (-1L >>> (Long.SIZE - bits));
    }

    private boolean bit(int buffer, int i) {
        return (buffers.get(buffer).get(ValueLayout.JAVA_BYTE, i / Byte.SIZE) & (1 << (i % Byte.SIZE))) != 0;
    }
}
