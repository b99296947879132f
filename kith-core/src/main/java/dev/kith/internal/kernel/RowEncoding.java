package dev.kith.internal.kernel;

import java.lang.foreign.MemorySegment;

/**
 * How the values of a row are stored. Only this package and {@code store} tell encodings apart: all other code reads
 * doubles, or calls a kernel that was made for the encoding. Offsets are in bytes.
 */
public enum RowEncoding {
    FLOAT(4, Float.SIZE),
    DOUBLE(8, Double.SIZE),
    FLOAT16(16, Short.SIZE),
    BFLOAT16(17, Short.SIZE),
    INT8(18, Byte.SIZE),
    UINT8(19, Byte.SIZE),
    /** The first column is the highest bit of a row's first byte. A row is padded to whole bytes. */
    BIT(20, 1),
    /** A row is a long that locates its non-zeros, which are kept apart. */
    SPARSE_FLOAT(21, Float.SIZE),
    SPARSE_DOUBLE(22, Double.SIZE);

    /** From this many values on, one copy beats reading each, and by far before the code is optimised. */
    private static final int MIN_BULK_COPY = 9;

    private static final int WORDS_PER_CHECK = 1024;

    private final int code;
    private final int bits;

    RowEncoding(int code, int bits) {
        this.code = code;
        this.bits = bits;
    }

    public static RowEncoding ofCode(long code) {
        for (RowEncoding encoding : values()) {
            if (encoding.code == code) {
                return encoding;
            }
        }
        throw new IllegalArgumentException("there is no row encoding " + code);
    }

    /** The number that stands for this encoding in a file. */
    public int code() {
        return code;
    }

    public int bits() {
        return bits;
    }

    /** The size of a value, which is 0 for a bit. */
    public int bytes() {
        return bits / Byte.SIZE;
    }

    public long rowBytes(int dimensions) {
        return isSparse() ? Long.BYTES : ((long) dimensions * bits + Byte.SIZE - 1) >>> 3;
    }

    public boolean isSparse() {
        return this == SPARSE_FLOAT || this == SPARSE_DOUBLE;
    }

    /** Whether a value is smaller than a float. Kernels read such values through a {@link Widener}. */
    public boolean isNarrow() {
        return bits < Float.SIZE;
    }

    /** The dense encoding of the same values. */
    public RowEncoding dense() {
        return isSparse() ? widened() : this;
    }

    /** The smallest sparse encoding that holds every value of this one. */
    public RowEncoding sparse() {
        return bits == Double.SIZE ? SPARSE_DOUBLE : SPARSE_FLOAT;
    }

    /** Floats, or doubles for doubles: the encoding for points that are computed from such rows. */
    public RowEncoding widened() {
        return bits == Double.SIZE ? DOUBLE : FLOAT;
    }

    /** Whether this dense encoding is known to hold every value of another. */
    public boolean includes(RowEncoding other) {
        return this == DOUBLE || this == other || this == other.widened();
    }

    /** The nearest value that can be stored, with ties to even. It is not finite if the value is out of range. */
    public double round(double value) {
        return switch (this) {
            case DOUBLE, SPARSE_DOUBLE -> value;
            case FLOAT, SPARSE_FLOAT -> (float) value;
            case FLOAT16 -> Float.float16ToFloat(HalfFloats.toFloat16(value));
            case BFLOAT16 -> HalfFloats.fromBfloat16(HalfFloats.toBfloat16(value));
            case INT8 -> wholeBetween(Byte.MIN_VALUE, Byte.MAX_VALUE, value);
            case UINT8 -> wholeBetween(0, 0xFF, value);
            case BIT -> value == 0 || value == 1 ? value : Double.NaN;
        };
    }

    /** Whether some bit patterns are NaN or infinite. */
    public boolean isFloatingPoint() {
        return bits > Byte.SIZE;
    }

    /** Reads a value of one or more whole bytes. */
    public double get(MemorySegment data, long offset) {
        if (this == FLOAT) {
            return data.get(Layouts.FLOAT, offset);
        }
        return this == DOUBLE ? data.get(Layouts.DOUBLE, offset) : getNarrow(data, offset);
    }

    /** Reads a column of the dense row that starts at {@code offset}. */
    public double get(MemorySegment data, long offset, int column) {
        return this == BIT
                ? data.get(Layouts.BYTE, offset + (column >>> 3)) >> (~column & 7) & 1
                : get(data, offset + (long) column * bytes());
    }

    /** Reads consecutive values into an array, from {@code start} on. */
    public void getAll(MemorySegment data, long offset, double[] values, int start, int count) {
        if (this == FLOAT) {
            for (int i = 0; i < count; i++) {
                values[start + i] = data.get(Layouts.FLOAT, offset + (long) i * Float.BYTES);
            }
        } else if (this == DOUBLE) {
            if (count < MIN_BULK_COPY) {
                for (int i = 0; i < count; i++) {
                    values[start + i] = data.get(Layouts.DOUBLE, offset + (long) i * Double.BYTES);
                }
            } else {
                MemorySegment.copy(data, Layouts.DOUBLE, offset, values, start, count);
            }
        } else if (bits == Byte.SIZE) {
            int mask = this == UINT8 ? 0xFF : -1;
            for (int i = 0; i < count; i++) {
                values[start + i] = data.get(Layouts.BYTE, offset + i) & mask;
            }
        } else {
            for (int i = 0; i < count; i++) {
                values[start + i] = get(data, offset, i);
            }
        }
    }

    /** Rounds and writes a value of one or more whole bytes. The caller has checked its range. */
    public void set(MemorySegment data, long offset, double value) {
        switch (this) {
            case FLOAT -> data.set(Layouts.FLOAT, offset, (float) value);
            case DOUBLE -> data.set(Layouts.DOUBLE, offset, value);
            case FLOAT16 -> data.set(Layouts.SHORT, offset, HalfFloats.toFloat16(value));
            case BFLOAT16 -> data.set(Layouts.SHORT, offset, HalfFloats.toBfloat16(value));
            case INT8, UINT8 -> data.set(Layouts.BYTE, offset, (byte) (int) Math.rint(value));
            case BIT, SPARSE_FLOAT, SPARSE_DOUBLE -> throw unaddressable();
        }
    }

    /** Rounds and writes consecutive values. */
    public void setAll(MemorySegment data, long offset, double[] values, int count) {
        if (this == DOUBLE) {
            MemorySegment.copy(values, 0, data, Layouts.DOUBLE, offset, count);
        } else if (this == FLOAT) {
            for (int i = 0; i < count; i++) {
                data.set(Layouts.FLOAT, offset + (long) i * Float.BYTES, (float) values[i]);
            }
        } else if (this == BIT) {
            for (int first = 0; first < count; first += Byte.SIZE) {
                int packed = 0;
                for (int i = first; i < Math.min(count, first + Byte.SIZE); i++) {
                    packed |= (values[i] > 0.5 ? 1 : 0) << (~i & 7);
                }
                data.set(Layouts.BYTE, offset + first / Byte.SIZE, (byte) packed);
            }
        } else {
            for (int i = 0; i < count; i++) {
                set(data, offset + (long) i * bytes(), values[i]);
            }
        }
    }

    /** Whether no dense value is NaN or infinite. Adding 1 to an exponent of all ones carries into the sign. */
    public boolean areFinite(MemorySegment data) {
        if (!isFloatingPoint()) {
            return true;
        }
        long signs = Long.divideUnsigned(-1, -1L >>> (Long.SIZE - bits)) << (bits - 1);
        long ones = signs >>> (this == DOUBLE ? 11 : this == FLOAT16 ? 5 : 8);
        long[] words = new long[(int) Math.min(WORDS_PER_CHECK, Math.ceilDiv(data.byteSize(), Long.BYTES))];
        long carries = 0;
        long whole = data.byteSize() / Long.BYTES;
        for (long first = 0; first < whole; first += words.length) {
            int count = (int) Math.min(words.length, whole - first);
            MemorySegment.copy(data, Layouts.LONG, first * Long.BYTES, words, 0, count);
            carries |= carries(words, count, signs, ones);
        }
        for (long at = whole * Long.BYTES; at < data.byteSize(); at += bytes()) {
            carries |= Double.isFinite(get(data, at)) ? 0 : signs;
        }
        return (carries & signs) == 0;
    }

    private static long carries(long[] words, int count, long signs, long ones) {
        long carries = 0;
        for (int i = 0; i < count; i++) {
            carries |= (words[i] & ~signs) + ones;
        }
        return carries;
    }

    private float getNarrow(MemorySegment data, long offset) {
        return switch (this) {
            case FLOAT16 -> Float.float16ToFloat(data.get(Layouts.SHORT, offset));
            case BFLOAT16 -> HalfFloats.fromBfloat16(data.get(Layouts.SHORT, offset));
            case INT8 -> data.get(Layouts.BYTE, offset);
            case UINT8 -> Byte.toUnsignedInt(data.get(Layouts.BYTE, offset));
            default -> throw unaddressable();
        };
    }

    private static double wholeBetween(int min, int max, double value) {
        double whole = Math.rint(value);
        return whole >= min && whole <= max ? whole : Double.NaN;
    }

    private IllegalStateException unaddressable() {
        return new IllegalStateException("a value of " + this + " has no byte offset");
    }
}
