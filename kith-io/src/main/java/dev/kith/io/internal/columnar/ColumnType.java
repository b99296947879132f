package dev.kith.io.internal.columnar;

import dev.kith.Precision;

/**
 * A column as a typed file declares it.
 *
 * @param value what each of its values is
 * @param precision the narrowest that holds those
 * @param list whether a cell is a list of values
 */
public record ColumnType(String name, Value value, Precision precision, boolean list) {
    /** What a single value is. */
    public enum Value {
        NUMBER,
        DATE,
        /** Text that may spell a number, a date or a vector. */
        STRING,
        /** Anything else, such as a Boolean or a time of day, which is only ever shown. */
        OPAQUE
    }

    /** The narrowest precision for whole numbers of some size. */
    public static Precision ofIntegers(int bits, boolean signed) {
        return bits > Short.SIZE
                ? Precision.DOUBLE
                : bits > Byte.SIZE ? Precision.FLOAT : signed ? Precision.INT8 : Precision.UINT8;
    }
}
