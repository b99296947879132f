package dev.kith.internal.store;

import dev.kith.internal.kernel.Layouts;
import dev.kith.internal.kernel.RowEncoding;
import java.lang.foreign.MemorySegment;

/** Points of one dimension and precision, row after row. They are written while they are made, and never again. */
public record Rows(MemorySegment data, RowEncoding encoding, int size, int dimensions) {
    public static Rows allocate(RowEncoding encoding, int size, int dimensions) {
        return new Rows(Memory.allocate((long) size * dimensions * encoding.bytes()), encoding, size, dimensions);
    }

    public static Rows open(Sections sections) {
        int[] shape = sections.ints("shape");
        RowEncoding encoding = shape[2] == Float.BYTES ? RowEncoding.FLOAT : RowEncoding.DOUBLE;
        Rows rows = new Rows(sections.segment("data"), encoding, shape[0], shape[1]);
        if (rows.size < 0 || Math.multiplyExact(rows.rowBytes(), rows.size) != rows.data.byteSize()) {
            throw new IllegalArgumentException("the rows do not have the size that is stated");
        }
        return rows;
    }

    public void save(Sections sections) {
        sections.put("shape", new int[] {size, dimensions, encoding.bytes()}).put("data", data);
    }

    public long rowBytes() {
        return (long) dimensions * encoding.bytes();
    }

    public double get(int row, int column) {
        return encoding.get(data, row * rowBytes() + (long) column * encoding.bytes());
    }

    /** Whether no value is NaN or infinite. Adding 1 to an exponent of all ones carries into the sign. */
    public boolean isFinite() {
        long count = (long) size * dimensions;
        long carries = 0;
        if (encoding == RowEncoding.FLOAT) {
            for (long i = 0; i < count; i++) {
                carries |= (data.getAtIndex(Layouts.INT, i) & Integer.MAX_VALUE) + (1 << 23);
            }
        } else {
            for (long i = 0; i < count; i++) {
                carries |= (data.getAtIndex(Layouts.LONG, i) & Long.MAX_VALUE) + (1L << 52);
            }
        }
        return carries >= 0;
    }

    /** Copies a row into the start of {@code point}, and returns that. */
    public double[] read(int row, double[] point) {
        return read(row, 1, point);
    }

    /** Copies consecutive rows, one after another. */
    public double[] read(int row, int count, double[] values) {
        long first = (long) row * dimensions;
        if (encoding == RowEncoding.FLOAT) {
            for (int i = 0; i < count * dimensions; i++) {
                values[i] = data.getAtIndex(Layouts.FLOAT, first + i);
            }
        } else {
            for (int i = 0; i < count * dimensions; i++) {
                values[i] = data.getAtIndex(Layouts.DOUBLE, first + i);
            }
        }
        return values;
    }

    /** Reads one column of {@code count} listed rows. No read waits for another, so their cache misses overlap. */
    public void gather(int[] list, int from, int count, int column, double[] values) {
        if (encoding == RowEncoding.FLOAT) {
            for (int i = 0; i < count; i++) {
                values[i] = data.get(Layouts.FLOAT, ((long) list[from + i] * dimensions + column) * Float.BYTES);
            }
        } else {
            for (int i = 0; i < count; i++) {
                values[i] = data.get(Layouts.DOUBLE, ((long) list[from + i] * dimensions + column) * Double.BYTES);
            }
        }
    }

    public double[] row(int row) {
        return read(row, new double[dimensions]);
    }

    public void write(int row, double[] point) {
        long first = (long) row * dimensions;
        if (encoding == RowEncoding.FLOAT) {
            for (int i = 0; i < dimensions; i++) {
                data.setAtIndex(Layouts.FLOAT, first + i, (float) point[i]);
            }
        } else {
            for (int i = 0; i < dimensions; i++) {
                data.setAtIndex(Layouts.DOUBLE, first + i, point[i]);
            }
        }
    }

    /** Copies a row to a place in other rows, which may have another precision. */
    public void copy(int row, Rows target, int place) {
        if (encoding == target.encoding) {
            MemorySegment.copy(data, row * rowBytes(), target.data, place * rowBytes(), rowBytes());
        } else {
            target.write(place, row(row));
        }
    }

    /** A view of the rows from {@code from} up to {@code to}. */
    public Rows slice(int from, int to) {
        return new Rows(data.asSlice(from * rowBytes(), (to - from) * rowBytes()), encoding, to - from, dimensions);
    }

    /** A copy of the listed rows, in that order. */
    public Rows select(int[] rows) {
        return select(rows, allocate(encoding, rows.length, dimensions));
    }

    /** Copies the listed rows to the start of others of the same kind, and returns those. */
    public Rows select(int[] rows, Rows copy) {
        long bytes = rowBytes();
        for (int i = 0; i < rows.length; i++) {
            MemorySegment.copy(data, rows[i] * bytes, copy.data, i * bytes, bytes);
        }
        return copy;
    }
}
