package dev.kith;

import dev.kith.internal.kernel.Layouts;
import dev.kith.internal.kernel.RowEncoding;
import dev.kith.internal.store.Rows;
import java.lang.foreign.MemorySegment;
import java.util.Objects;

/**
 * An immutable table of points, kept outside the heap in the precision that they came in. It may hold NaN, which
 * prediction takes as a missing value and an index refuses.
 */
public final class Vectors {
    /** The most columns that a table may have. */
    public static final int MAX_DIMENSIONS = 1 << 20;

    /** The most rows that a table may have. */
    public static final int MAX_SIZE = 2_000_000_000;

    final Rows rows;

    /** Supplies the rows of {@link Vectors#generate}. */
    @FunctionalInterface
    public interface RowSource {
        /** Writes all coordinates of a row into {@code point}. */
        void fill(int row, double[] point);
    }

    Vectors(Rows rows) {
        this.rows = rows;
    }

    /** Copies points of equal length. With no points, the dimension is left open and reads as 0. */
    public static Vectors of(double[][] points) {
        Rows rows = allocate(RowEncoding.DOUBLE, points.length, points.length == 0 ? 0 : points[0].length);
        for (int row = 0; row < points.length; row++) {
            checkLength(row, points[row].length, rows);
            rows.write(row, points[row]);
        }
        return new Vectors(rows);
    }

    /** Copies points of equal length. With no points, the dimension is left open and reads as 0. */
    public static Vectors of(float[][] points) {
        Rows rows = allocate(RowEncoding.FLOAT, points.length, points.length == 0 ? 0 : points[0].length);
        for (int row = 0; row < points.length; row++) {
            checkLength(row, points[row].length, rows);
            MemorySegment.copy(points[row], 0, rows.data(), Layouts.FLOAT, row * rows.rowBytes(), rows.dimensions());
        }
        return new Vectors(rows);
    }

    /** Copies points that lie one after another. */
    public static Vectors of(double[] flat, int dimensions) {
        Rows rows = allocate(RowEncoding.DOUBLE, wholeRows(flat.length, dimensions), dimensions);
        MemorySegment.copy(flat, 0, rows.data(), Layouts.DOUBLE, 0, flat.length);
        return new Vectors(rows);
    }

    /** Copies points that lie one after another. */
    public static Vectors of(float[] flat, int dimensions) {
        Rows rows = allocate(RowEncoding.FLOAT, wholeRows(flat.length, dimensions), dimensions);
        MemorySegment.copy(flat, 0, rows.data(), Layouts.FLOAT, 0, flat.length);
        return new Vectors(rows);
    }

    /** Asks {@code source} for each row in turn, so that no second copy of the table need exist. */
    public static Vectors generate(int size, int dimensions, Precision precision, RowSource source) {
        Rows rows = allocate(precision.encoding(), size, dimensions);
        double[] point = new double[dimensions];
        for (int row = 0; row < size; row++) {
            source.fill(row, point);
            rows.write(row, point);
        }
        return new Vectors(rows);
    }

    /**
     * Uses little-endian points in native or mapped memory without copying them. The memory must stay open and
     * unchanged, and be readable from any thread, for as long as this or an index of it is in use.
     */
    public static Vectors wrap(MemorySegment data, int dimensions, Precision precision) {
        RowEncoding encoding = precision.encoding();
        if (!data.isNative() || data.byteSize() % encoding.bytes() != 0) {
            throw new IllegalArgumentException("only whole numbers in native or mapped memory can be wrapped");
        }
        int size = wholeRows(data.byteSize() / encoding.bytes(), dimensions);
        return new Vectors(new Rows(data, encoding, size, dimensions));
    }

    /** The number of rows. */
    public int size() {
        return rows.size();
    }

    /** The number of columns. */
    public int dimensions() {
        return rows.dimensions();
    }

    /** How the coordinates are stored. */
    public Precision precision() {
        return Precision.of(rows.encoding());
    }

    /** One coordinate. */
    public double get(int row, int column) {
        return rows.get(Objects.checkIndex(row, size()), Objects.checkIndex(column, dimensions()));
    }

    /** A copy of one row. */
    public double[] row(int row) {
        return rows.row(Objects.checkIndex(row, size()));
    }

    /** Copies one row into {@code point}, and returns that. */
    public double[] row(int row, double[] point) {
        return rows.read(Objects.checkIndex(row, size()), point);
    }

    /** A view of the rows from {@code from} up to, but not including, {@code to}. */
    public Vectors slice(int from, int to) {
        Objects.checkFromToIndex(from, to, size());
        return new Vectors(rows.slice(from, to));
    }

    /** A copy of the listed rows, in that order. */
    public Vectors select(int... rowNumbers) {
        return new Vectors(rows.select(rowNumbers));
    }

    /** A read-only view of the coordinates: little-endian, row after row. */
    public MemorySegment segment() {
        return rows.data().asReadOnly();
    }

    @Override
    public String toString() {
        return "Vectors[" + size() + " x " + dimensions() + ", " + precision() + "]";
    }

    private static Rows allocate(RowEncoding encoding, int size, int dimensions) {
        if (size != 0 || dimensions != 0) {
            checkShape(size, dimensions);
        }
        return Rows.allocate(encoding, size, dimensions);
    }

    private static int wholeRows(long numbers, int dimensions) {
        checkShape(numbers / Math.max(1, dimensions), dimensions);
        if (numbers % dimensions != 0) {
            throw new IllegalArgumentException(numbers + " numbers do not make whole rows of " + dimensions);
        }
        return (int) (numbers / dimensions);
    }

    private static void checkShape(long size, int dimensions) {
        if (dimensions < 1 || dimensions > MAX_DIMENSIONS) {
            throw new IllegalArgumentException(
                    "a row needs from 1 to " + MAX_DIMENSIONS + " columns, not " + dimensions);
        }
        if (size < 0 || size > MAX_SIZE) {
            throw new IllegalArgumentException("a table holds from 0 to " + MAX_SIZE + " rows, not " + size);
        }
    }

    private static void checkLength(int row, int length, Rows rows) {
        if (length != rows.dimensions()) {
            throw new IllegalArgumentException(
                    "row " + row + " has " + length + " columns, but row 0 has " + rows.dimensions());
        }
    }
}
