package dev.kith.io.internal.array;

import dev.kith.Precision;
import dev.kith.io.internal.cell.PlainNumbers;
import dev.kith.io.internal.source.BadCellException;
import dev.kith.io.internal.source.MissingValues;
import dev.kith.io.internal.source.ReadLimits;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.nio.ByteOrder;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;

/**
 * The type of an array's items, in numpy's terms.
 *
 * @param kind b for Boolean, i and u for integers, f for floating point, g for bfloat16, c for complex, U and S for text
 */
record ItemType(char kind, int bytes, ByteOrder order) {
    private static final ValueLayout.OfShort SHORT =
            ValueLayout.JAVA_SHORT_UNALIGNED.withOrder(ByteOrder.LITTLE_ENDIAN);
    private static final ValueLayout.OfInt INT = ValueLayout.JAVA_INT_UNALIGNED.withOrder(ByteOrder.LITTLE_ENDIAN);
    private static final ValueLayout.OfLong LONG = ValueLayout.JAVA_LONG_UNALIGNED.withOrder(ByteOrder.LITTLE_ENDIAN);
    private static final int EXTENDED_BYTES = 16;
    private static final int EXTENDED_BIAS = 16_383 + 63;

    static ItemType littleEndian(char kind, int bytes) {
        return new ItemType(kind, bytes, ByteOrder.LITTLE_ENDIAN);
    }

    boolean isSupported() {
        return switch (kind) {
            case 'b' -> bytes == 1;
            case 'i', 'u' -> bytes == 1 || bytes == 2 || bytes == 4 || bytes == 8;
            case 'f' -> bytes == 2 || bytes == 4 || bytes == 8 || (bytes == EXTENDED_BYTES && isLittleEndian());
            case 'g' -> bytes == 2;
            case 'c' -> bytes > 4 && part().isSupported();
            case 'U', 'S' -> bytes > 0 && bytes <= ReadLimits.CELL_BYTES;
            default -> false;
        };
    }

    boolean isText() {
        return kind == 'U' || kind == 'S';
    }

    /** The type of each number in an item. A complex item has two, which keeps its Euclidean distances. */
    ItemType part() {
        return kind == 'c' ? new ItemType('f', bytes / 2, order) : this;
    }

    /** The narrowest precision that holds every value of the type. */
    Precision precision() {
        ItemType part = part();
        return switch (part.kind) {
            case 'g' -> Precision.BFLOAT16;
            case 'f' ->
                part.bytes == 2 ? Precision.FLOAT16 : part.bytes == Float.BYTES ? Precision.FLOAT : Precision.DOUBLE;
            case 'b', 'i', 'u' ->
                bytes > Short.BYTES
                        ? Precision.DOUBLE
                        : bytes > 1 ? Precision.FLOAT : kind == 'i' ? Precision.INT8 : Precision.UINT8;
            default -> Precision.DOUBLE;
        };
    }

    /** Whether Kith stores numbers just so. */
    boolean isNative() {
        return !isText() && (bytes == 1 || ((kind == 'f' || kind == 'g') && bytes <= Double.BYTES && isLittleEndian()));
    }

    double number(MemorySegment data, long offset) {
        if (kind == 'f') {
            return switch (bytes) {
                case 2 -> Float.float16ToFloat((short) bits(data, offset));
                case 4 -> Float.intBitsToFloat((int) bits(data, offset));
                case 8 -> Double.longBitsToDouble(bits(data, offset));
                default -> extended(data.get(LONG, offset), data.get(SHORT, offset + Long.BYTES));
            };
        }
        if (kind == 'g') {
            return Float.intBitsToFloat((int) bits(data, offset) << Short.SIZE);
        }
        if (isText()) {
            return numberOfText(text(data, offset));
        }
        long integer = integer(data, offset);
        return bytes < Long.BYTES ? (double) integer : BadCellException.exactly(integer, kind == 'u');
    }

    /** An item as numpy would print it. */
    String text(MemorySegment data, long offset) {
        return switch (kind) {
            case 'b' -> bits(data, offset) == 0 ? "False" : "True";
            case 'i' -> Long.toString(integer(data, offset));
            case 'u' -> Long.toUnsignedString(integer(data, offset));
            case 'f', 'g' ->
                bytes <= Float.BYTES
                        ? Float.toString((float) number(data, offset))
                        : Double.toString(number(data, offset));
            case 'c' -> "[" + part().text(data, offset) + ", " + part().text(data, offset + bytes / 2) + "]";
            default -> {
                Charset charset = kind == 'S'
                        ? StandardCharsets.UTF_8
                        : isLittleEndian() ? StandardCharsets.UTF_32LE : StandardCharsets.UTF_32BE;
                String padded = new String(data.asSlice(offset, bytes).toArray(ValueLayout.JAVA_BYTE), charset);
                yield padded.indexOf(0) < 0 ? padded : padded.substring(0, padded.indexOf(0));
            }
        };
    }

    private static double numberOfText(String text) {
        double number = PlainNumbers.parse(text, '.');
        if (Double.isNaN(number) && !MissingValues.USUAL.isNumber(text)) {
            throw BadCellException.notA("number", text);
        }
        return number;
    }

    private long integer(MemorySegment data, long offset) {
        long bits = bits(data, offset);
        return kind == 'i' ? bits : bits & (-1L >>> (Long.SIZE - Byte.SIZE * bytes));
    }

    /** The item's bits, with their sign extended. */
    private long bits(MemorySegment data, long offset) {
        return switch (bytes) {
            case 1 -> data.get(ValueLayout.JAVA_BYTE, offset);
            case 2 -> isLittleEndian() ? data.get(SHORT, offset) : Short.reverseBytes(data.get(SHORT, offset));
            case 4 -> isLittleEndian() ? data.get(INT, offset) : Integer.reverseBytes(data.get(INT, offset));
            default -> isLittleEndian() ? data.get(LONG, offset) : Long.reverseBytes(data.get(LONG, offset));
        };
    }

    /** An x86 long double, rounded. Its leading bit is stored, which gives away the long doubles of other machines. */
    private static double extended(long significand, short signAndExponent) {
        int exponent = signAndExponent & Short.MAX_VALUE;
        if (exponent != 0 && significand >= 0) {
            throw new BadCellException("this kind of long double cannot be read; save the array as float64");
        }
        double size = Math.scalb((double) ((significand >>> 1) | (significand & 1)), exponent + 1 - EXTENDED_BIAS);
        if (exponent == Short.MAX_VALUE && significand != Long.MIN_VALUE) {
            return Double.NaN;
        }
        return signAndExponent < 0 ? -size : size;
    }

    private boolean isLittleEndian() {
        return order.equals(ByteOrder.LITTLE_ENDIAN);
    }
}
