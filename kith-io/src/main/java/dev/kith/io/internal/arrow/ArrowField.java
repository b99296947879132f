package dev.kith.io.internal.arrow;

import dev.kith.Precision;
import dev.kith.io.internal.columnar.ColumnType;
import dev.kith.io.internal.source.ReadLimits;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.apache.arrow.flatbuf.Date;
import org.apache.arrow.flatbuf.DateUnit;
import org.apache.arrow.flatbuf.Decimal;
import org.apache.arrow.flatbuf.DictionaryEncoding;
import org.apache.arrow.flatbuf.Field;
import org.apache.arrow.flatbuf.FixedSizeBinary;
import org.apache.arrow.flatbuf.FixedSizeList;
import org.apache.arrow.flatbuf.FloatingPoint;
import org.apache.arrow.flatbuf.Int;
import org.apache.arrow.flatbuf.Time;
import org.apache.arrow.flatbuf.Timestamp;
import org.apache.arrow.flatbuf.Type;

/**
 * A field of an Arrow schema.
 *
 * @param number its place among all fields, depth first
 * @param type one of Arrow's type codes
 * @param bits the size of a value, or of an offset
 * @param detail a decimal's scale, a fixed list's length, or for an integer 1 if it is signed
 * @param unit what a date or a time counts
 * @param indexBits the size of an index into a dictionary, or 0 if there is none
 */
record ArrowField(
        int number,
        String name,
        byte type,
        int bits,
        int detail,
        ChronoUnit unit,
        long dictionary,
        int indexBits,
        List<ArrowField> children) {
    private static final List<ChronoUnit> TIME_UNITS =
            List.of(ChronoUnit.SECONDS, ChronoUnit.MILLIS, ChronoUnit.MICROS, ChronoUnit.NANOS);
    private static final int MAX_DECIMAL_SCALE = 128;
    private static final int MAX_DECIMAL_BITS = 256;

    /** Reads a field and its children, and counts them all. */
    static ArrowField of(Field field, String file, int depth, int[] count) {
        if (depth > ReadLimits.NESTING) {
            throw ReadLimits.tooDeep(file);
        }
        int number = count[0]++;
        ReadLimits.checkColumns(file, count[0]);
        List<ArrowField> children = new ArrayList<>();
        for (int i = 0; i < field.childrenLength(); i++) {
            children.add(of(field.children(i), file, depth + 1, count));
        }
        int bits = 0;
        int detail = 0;
        ChronoUnit unit = ChronoUnit.DAYS;
        switch (field.typeType()) {
            case Type.Null, Type.Bool, Type.Struct_, Type.Utf8View, Type.BinaryView -> {}
            case Type.Utf8, Type.Binary, Type.List, Type.Map -> bits = Integer.SIZE;
            case Type.LargeUtf8, Type.LargeBinary, Type.LargeList -> bits = Long.SIZE;
            case Type.Int -> {
                Int type = (Int) field.type(new Int());
                bits = type.bitWidth();
                detail = type.isSigned() ? 1 : 0;
            }
            case Type.FloatingPoint ->
                bits = Short.SIZE << ((FloatingPoint) field.type(new FloatingPoint())).precision();
            case Type.Decimal -> {
                Decimal type = (Decimal) field.type(new Decimal());
                bits = Math.clamp(type.bitWidth(), Integer.SIZE, MAX_DECIMAL_BITS);
                detail = Math.clamp(type.scale(), -MAX_DECIMAL_SCALE, MAX_DECIMAL_SCALE);
            }
            case Type.Date -> {
                boolean days = ((Date) field.type(new Date())).unit() == DateUnit.DAY;
                bits = days ? Integer.SIZE : Long.SIZE;
                unit = days ? ChronoUnit.DAYS : ChronoUnit.MILLIS;
            }
            case Type.Time -> {
                Time type = (Time) field.type(new Time());
                bits = type.bitWidth();
                unit = TIME_UNITS.get(type.unit());
            }
            case Type.Timestamp -> {
                bits = Long.SIZE;
                unit = TIME_UNITS.get(((Timestamp) field.type(new Timestamp())).unit());
            }
            case Type.Duration -> bits = Long.SIZE;
            case Type.FixedSizeBinary ->
                bits = Byte.SIZE * ((FixedSizeBinary) field.type(new FixedSizeBinary())).byteWidth();
            case Type.FixedSizeList -> detail = ((FixedSizeList) field.type(new FixedSizeList())).listSize();
            default -> throw new UnsupportedOperationException("a column of type " + Type.name(field.typeType()));
        }
        DictionaryEncoding encoding = field.dictionary();
        if (encoding != null && !children.isEmpty()) {
            throw new UnsupportedOperationException("a dictionary of nested values");
        }
        return new ArrowField(
                number,
                Objects.requireNonNullElse(field.name(), ""),
                field.typeType(),
                bits,
                detail,
                unit,
                encoding == null ? 0 : encoding.id(),
                encoding == null ? 0 : encoding.indexType().bitWidth(),
                children);
    }

    /** This field as it is stored in its dictionary. */
    ArrowField decoded() {
        return new ArrowField(number, name, type, bits, detail, unit, 0, 0, children);
    }

    boolean isList() {
        return type == Type.List || type == Type.LargeList || type == Type.FixedSizeList || type == Type.Map;
    }

    boolean isView() {
        return indexBits == 0 && (type == Type.Utf8View || type == Type.BinaryView);
    }

    /** The buffers that a batch has for this field, without the further ones of a view. */
    int buffers() {
        return indexBits > 0
                ? 2
                : switch (type) {
                    case Type.Null -> 0;
                    case Type.Struct_, Type.FixedSizeList -> 1;
                    case Type.Utf8, Type.LargeUtf8, Type.Binary, Type.LargeBinary -> 3;
                    default -> 2;
                };
    }

    ColumnType.Value value() {
        return switch (type) {
            case Type.Int, Type.FloatingPoint, Type.Decimal -> ColumnType.Value.NUMBER;
            case Type.Date, Type.Timestamp -> ColumnType.Value.DATE;
            case Type.Utf8, Type.LargeUtf8, Type.Utf8View, Type.Null -> ColumnType.Value.STRING;
            default -> ColumnType.Value.OPAQUE;
        };
    }

    Precision precision() {
        return switch (type) {
            case Type.Int -> ColumnType.ofIntegers(bits, detail == 1);
            case Type.FloatingPoint ->
                bits == Short.SIZE ? Precision.FLOAT16 : bits == Float.SIZE ? Precision.FLOAT : Precision.DOUBLE;
            default -> Precision.DOUBLE;
        };
    }
}
