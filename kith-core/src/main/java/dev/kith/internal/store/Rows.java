package dev.kith.internal.store;

import dev.kith.internal.kernel.Layouts;
import dev.kith.internal.kernel.RowEncoding;
import java.lang.foreign.MemorySegment;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Points of one dimension and encoding, row after row. Each row is written once.
 *
 * @param data the values of dense rows, or the spans of sparse ones
 * @param entries the non-zeros of sparse rows
 */
public record Rows(
        MemorySegment data,
        RowEncoding encoding,
        int size,
        int dimensions,
        @Nullable SparseStorage entries) {
    public Rows {
        if (encoding.isSparse() == (entries == null)) {
            throw new IllegalArgumentException("sparse rows, and no others, have entries");
        }
    }

    /** Dense rows. */
    public Rows(MemorySegment data, RowEncoding encoding, int size, int dimensions) {
        this(data, encoding, size, dimensions, null);
    }

    public static Rows allocate(RowEncoding encoding, int size, int dimensions) {
        return allocate(encoding, size, dimensions, 0);
    }

    private static Rows allocate(RowEncoding encoding, int size, int dimensions, long nonZeros) {
        SparseStorage entries = encoding.isSparse() ? new SparseStorage(encoding, nonZeros) : null;
        return new Rows(Memory.allocate(size * encoding.rowBytes(dimensions)), encoding, size, dimensions, entries);
    }

    public static Rows open(Sections sections) {
        int[] shape = sections.ints("shape");
        RowEncoding encoding = RowEncoding.ofCode(shape[2]);
        SparseStorage entries = encoding.isSparse() ? new SparseStorage(encoding, sections.segment("entries")) : null;
        Rows rows = new Rows(sections.segment("data"), encoding, shape[0], shape[1], entries);
        if (rows.size < 0 || Math.multiplyExact(rows.rowBytes(), rows.size) != rows.data.byteSize()) {
            throw new IllegalArgumentException("the rows do not have the size that is stated");
        }
        return rows;
    }

    public void save(Sections sections) {
        if (entries != null && entries.size() != storedValues()) {
            // A slice shares its entries with rows that must not be saved.
            select(IntStream.range(0, size).toArray()).save(sections);
            return;
        }
        sections.put("shape", new int[] {size, dimensions, encoding.code()}).put("data", data);
        if (entries != null) {
            sections.put("entries", entries.data());
        }
    }

    public boolean isSparse() {
        return entries != null;
    }

    /** The bytes that a row takes in {@link #data}. */
    public long rowBytes() {
        return encoding.rowBytes(dimensions);
    }

    /** The number of values that are stored: all of dense rows, and the non-zeros of sparse ones. */
    public long storedValues() {
        return entries == null
                ? (long) size * dimensions
                : IntStream.range(0, size).mapToLong(this::entryCount).sum();
    }

    public double get(int row, int column) {
        return entries == null ? encoding.get(data, row * rowBytes(), column) : entries.get(span(row), column);
    }

    /** Whether all the values of a row are zero. */
    public boolean isZero(int row) {
        if (entries != null) {
            return entryCount(row) == 0;
        }
        int zeros = 0;
        while (zeros < dimensions && get(row, zeros) == 0) {
            zeros++;
        }
        return zeros == dimensions;
    }

    /** Whether no value is NaN or infinite. */
    public boolean isFinite() {
        return entries == null ? encoding.areFinite(data) : RowConversions.firstMisfit(this, Double::isFinite) == null;
    }

    /** Copies a row into the start of {@code point}, and returns that. */
    public double[] read(int row, double[] point) {
        return read(row, 1, point);
    }

    /** Copies consecutive rows, one after another. */
    public double[] read(int row, int count, double[] values) {
        if (entries != null) {
            for (int i = 0; i < count; i++) {
                read(row + i, new SparseRow()).scatter(values, i * dimensions, dimensions);
            }
        } else if (encoding == RowEncoding.BIT) {
            for (int i = 0; i < count; i++) {
                encoding.getAll(data, (row + i) * rowBytes(), values, i * dimensions, dimensions);
            }
        } else {
            encoding.getAll(data, row * rowBytes(), values, 0, count * dimensions);
        }
        return values;
    }

    /** Copies the non-zeros of a row into a buffer, and returns that. */
    public SparseRow read(int row, SparseRow nonZeros) {
        if (entries != null) {
            return entries.read(span(row), nonZeros);
        }
        nonZeros.clear();
        long offset = row * rowBytes();
        for (int column = 0; column < dimensions; column++) {
            double value = encoding.get(data, offset, column);
            if (value != 0) {
                nonZeros.add(column, value);
            }
        }
        return nonZeros;
    }

    /** Reads one column of {@code count} listed rows. No read waits for another, so their cache misses overlap. */
    public void gather(int[] list, int from, int count, int column, double[] values) {
        if (encoding == RowEncoding.FLOAT) {
            for (int i = 0; i < count; i++) {
                values[i] = data.get(Layouts.FLOAT, ((long) list[from + i] * dimensions + column) * Float.BYTES);
            }
        } else if (encoding == RowEncoding.DOUBLE) {
            for (int i = 0; i < count; i++) {
                values[i] = data.get(Layouts.DOUBLE, ((long) list[from + i] * dimensions + column) * Double.BYTES);
            }
        } else {
            for (int i = 0; i < count; i++) {
                values[i] = get(list[from + i], column);
            }
        }
    }

    public double[] row(int row) {
        return read(row, new double[dimensions]);
    }

    /** Rounds and writes a row. The caller has checked its range. */
    public void write(int row, double[] point) {
        if (entries == null) {
            encoding.setAll(data, row * rowBytes(), point, dimensions);
        } else {
            write(row, new SparseRow().set(point, dimensions));
        }
    }

    public void write(int row, SparseRow nonZeros) {
        if (entries == null) {
            write(row, nonZeros.scatter(new double[dimensions], 0, dimensions));
        } else {
            data.setAtIndex(Layouts.LONG, row, entries.append(nonZeros));
        }
    }

    /** Copies a row to a place in other rows, which may have another encoding. */
    public void copy(int row, Rows target, int place) {
        if (target.isSparse()) {
            target.write(place, read(row, new SparseRow()));
        } else if (encoding == target.encoding) {
            MemorySegment.copy(data, row * rowBytes(), target.data, place * rowBytes(), rowBytes());
        } else {
            target.write(place, row(row));
        }
    }

    /** A view of the rows from {@code from} up to {@code to}. */
    public Rows slice(int from, int to) {
        MemorySegment part = data.asSlice(from * rowBytes(), (to - from) * rowBytes());
        return new Rows(part, encoding, to - from, dimensions, entries);
    }

    /** A copy of the listed rows, in that order. */
    public Rows select(int[] rows) {
        long nonZeros = entries == null
                ? 0
                : Arrays.stream(rows).mapToLong(this::entryCount).sum();
        return select(rows, allocate(encoding, rows.length, dimensions, nonZeros));
    }

    /** Copies the listed rows to the start of others of the same kind, and returns those. */
    public Rows select(int[] rows, Rows copy) {
        long bytes = rowBytes();
        for (int i = 0; i < rows.length; i++) {
            if (entries == null) {
                MemorySegment.copy(data, rows[i] * bytes, copy.data, i * bytes, bytes);
            } else {
                copy(rows[i], copy, i);
            }
        }
        return copy;
    }

    private long span(int row) {
        return data.getAtIndex(Layouts.LONG, row);
    }

    private int entryCount(int row) {
        return SparseStorage.count(span(row));
    }
}
