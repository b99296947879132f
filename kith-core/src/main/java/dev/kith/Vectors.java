package dev.kith;

import dev.kith.internal.exec.Workers;
import dev.kith.internal.kernel.Layouts;
import dev.kith.internal.kernel.RowEncoding;
import dev.kith.internal.store.Memory;
import dev.kith.internal.store.RowConversions;
import dev.kith.internal.store.Rows;
import dev.kith.internal.store.SparseRow;
import dev.kith.internal.store.SparseStorage;
import java.lang.foreign.MemorySegment;
import java.util.Objects;
import java.util.stream.IntStream;

/**
 * An immutable table of points, kept outside the heap in the precision that they came in. It may hold NaN, which
 * prediction takes as a missing value and an index refuses under every metric but Gower's.
 *
 * {@snippet :
 * Vectors points = Vectors.of(new double[][] {{0, 0}, {3, 4}});
 * Vectors hashes = Vectors.of(packedBytes, 256, Precision.BIT);
 * }
 */
public final class Vectors {
    /** The most columns that a table may have. */
    public static final int MAX_DIMENSIONS = 1 << 20;

    /** The most columns that a sparse table may have. */
    public static final int MAX_SPARSE_DIMENSIONS = SparseStorage.MAX_DIMENSIONS;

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

    /**
     * Copies little-endian points that lie one after another.
     *
     * @param dimensions the number of columns, which for {@link Precision#BIT} is the number of bits
     * @throws IllegalArgumentException if the bytes do not make whole rows
     */
    public static Vectors of(byte[] flat, int dimensions, Precision precision) {
        return wrap(Memory.allocate(flat.length).copyFrom(MemorySegment.ofArray(flat)), dimensions, precision);
    }

    /**
     * Copies a matrix in compressed sparse row form, as SciPy's {@code indptr}, {@code indices} and {@code data}.
     *
     * @param rowStarts the first entry of each row, and then the number of entries
     * @throws IllegalArgumentException if the arrays disagree, or a column is not below {@code dimensions}
     */
    public static Vectors sparse(int[] rowStarts, int[] columns, float[] values, int dimensions) {
        return new SparseBuilder(Precision.FLOAT, values.length)
                .addAll(rowStarts, columns, values.length, i -> values[i])
                .build(dimensions);
    }

    /** Like {@link #sparse(int[], int[], float[], int)}, for doubles. */
    public static Vectors sparse(int[] rowStarts, int[] columns, double[] values, int dimensions) {
        return new SparseBuilder(Precision.DOUBLE, values.length)
                .addAll(rowStarts, columns, values.length, i -> values[i])
                .build(dimensions);
    }

    /** Starts sparse rows, whose values are kept as doubles for {@link Precision#DOUBLE} and otherwise as floats. */
    public static SparseBuilder sparseBuilder(Precision precision) {
        return new SparseBuilder(precision, 0);
    }

    /**
     * Asks {@code source} for each row in turn, so that no second copy of the table need exist. Values are rounded.
     *
     * @throws BadValueException if a value is beyond the range of a precision below {@link Precision#FLOAT}
     */
    public static Vectors generate(int size, int dimensions, Precision precision, RowSource source) {
        Rows rows = allocate(precision.encoding(), size, dimensions);
        double[] point = new double[dimensions];
        for (int row = 0; row < size; row++) {
            source.fill(row, point);
            if (rows.encoding().isNarrow()) {
                Rounding.check(row, point, rows.encoding());
            }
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
        long rowBytes = Math.max(1, encoding.rowBytes(dimensions));
        Checks.table(data.byteSize() / rowBytes, dimensions, encoding);
        if (!data.isNative()) {
            throw new IllegalArgumentException("only native or mapped memory can be wrapped");
        }
        if (data.byteSize() % rowBytes != 0) {
            throw new IllegalArgumentException(
                    data.byteSize() + " bytes do not make whole rows of " + dimensions + " columns of " + precision);
        }
        return new Vectors(new Rows(data, encoding, (int) (data.byteSize() / rowBytes), dimensions));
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

    /**
     * These rows rounded or widened to a precision: a copy, unless they have it. Sparse rows stay sparse.
     *
     * @throws BadValueException if a value is beyond the range of the precision
     * @throws IllegalArgumentException for sparse rows and a precision below {@link Precision#FLOAT}
     */
    public Vectors to(Precision precision) {
        return new Vectors(Rounding.apply(rows, precision.encoding(), isSparse(), Workers.ONE));
    }

    /** Whether only the non-zeros are stored. */
    public boolean isSparse() {
        return rows.isSparse();
    }

    /** These rows with only their non-zeros stored, as floats or doubles. */
    public Vectors toSparse() {
        return new Vectors(RowConversions.convert(rows, rows.encoding().sparse()));
    }

    /**
     * These rows with all their values stored.
     *
     * @throws IllegalArgumentException if there are more than {@link #MAX_DIMENSIONS} columns
     */
    public Vectors toDense() {
        return new Vectors(Rounding.apply(rows, rows.encoding().dense(), false, Workers.ONE));
    }

    /** The number of values that are not zero. */
    public long nonZeros() {
        return isSparse()
                ? rows.storedValues()
                : IntStream.range(0, size())
                        .mapToLong(row -> nonZerosOf(row).size())
                        .sum();
    }

    /** The columns in which a row is not zero, in ascending order. */
    public int[] nonZeroColumns(int row) {
        return nonZerosOf(row).copyColumns();
    }

    /** The values of a row in its {@link #nonZeroColumns}. */
    public double[] nonZeroValues(int row) {
        return nonZerosOf(row).copyValues();
    }

    /**
     * A read-only view of the coordinates: little-endian, row after row.
     *
     * @throws IllegalStateException if the rows are sparse
     */
    public MemorySegment segment() {
        if (isSparse()) {
            throw new IllegalStateException("sparse rows are not one block of coordinates; call toDense first");
        }
        return rows.data().asReadOnly();
    }

    @Override
    public String toString() {
        return "Vectors[" + size() + " x " + dimensions() + ", " + precision() + (isSparse() ? ", sparse]" : "]");
    }

    private SparseRow nonZerosOf(int row) {
        return rows.read(Objects.checkIndex(row, size()), new SparseRow());
    }

    private static Rows allocate(RowEncoding encoding, int size, int dimensions) {
        if (size != 0 || dimensions != 0) {
            Checks.table(size, dimensions, encoding);
        }
        return Rows.allocate(encoding, size, dimensions);
    }

    private static int wholeRows(long numbers, int dimensions) {
        Checks.table(numbers / Math.max(1, dimensions), dimensions, RowEncoding.DOUBLE);
        if (numbers % dimensions != 0) {
            throw new IllegalArgumentException(numbers + " numbers do not make whole rows of " + dimensions);
        }
        return (int) (numbers / dimensions);
    }

    private static void checkLength(int row, int length, Rows rows) {
        if (length != rows.dimensions()) {
            throw new IllegalArgumentException(
                    "row " + row + " has " + length + " columns, but row 0 has " + rows.dimensions());
        }
    }
}
