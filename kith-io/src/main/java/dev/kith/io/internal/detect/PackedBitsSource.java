package dev.kith.io.internal.detect;

import dev.kith.Precision;
import dev.kith.Vectors;
import dev.kith.io.internal.cell.BitCells;
import dev.kith.io.internal.source.CellKind;
import dev.kith.io.internal.source.ColumnInfo;
import dev.kith.io.internal.source.FormatException;
import dev.kith.io.internal.source.MatrixBuilder;
import dev.kith.io.internal.source.MessageText;
import dev.kith.io.internal.source.TableSource;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Shows a table's bytes, or its hashes, as one column of bits. The first bit is a byte's highest. */
public final class PackedBitsSource extends TableSource {
    private static final int MAX_BYTE = 255;

    /** A hexadecimal hash may happen to have only zeros and ones, but not so many in a row. */
    private static final int SAMPLED_HASHES = 100;

    private final TableSource table;
    /** The columns of the table that hold the bits. */
    private final int[] packed;
    /** The table's column for each of these but the last, which holds the bits. */
    private final int[] others;

    /** How the one column of hashes is spelled, or null if the bits are in bytes. */
    private final @Nullable BitCells spelling;

    private final int bits;
    private final List<ColumnInfo> fields = new ArrayList<>();

    /** Whether a column's first cell looks like a hash, and the column is not one of ids. */
    public static boolean holdsHashes(TableSource table, int column) {
        ColumnInfo field = table.fields().get(column);
        return field.kind() == CellKind.TEXT
                && !field.rowNames()
                && !field.name().equalsIgnoreCase("id")
                && table.size() > 0
                && BitCells.of(table.texts(column).apply(0)) != null;
    }

    PackedBitsSource(TableSource table) {
        super(table.name());
        this.table = table;
        List<ColumnInfo> all = table.fields();
        int[] vectors = IntStream.range(0, all.size())
                .filter(i -> all.get(i).kind() == CellKind.VECTOR)
                .toArray();
        int[] hashes = IntStream.range(0, vectors.length > 0 ? 0 : all.size())
                .filter(i -> holdsHashes(table, i))
                .toArray();
        int[] numbers = IntStream.range(0, table.named() ? 0 : all.size())
                .filter(i -> all.get(i).kind() == CellKind.NUMBER)
                .toArray();
        spelling = hashes.length > 0 ? spelling(table, hashes[0]) : null;
        packed = vectors.length > 0 ? vectors : hashes.length > 0 ? hashes : numbers;
        if (packed.length == 0 || vectors.length + hashes.length > 1) {
            throw new FormatException(
                    name(), "packed bits must be an array of bytes, or the one column of byte vectors or of hashes");
        }
        bits = spelling == null
                ? Byte.SIZE * IntStream.of(packed).map(i -> all.get(i).width()).sum()
                : spelling.bits(table.texts(packed[0]).apply(0));
        others = IntStream.range(0, all.size())
                .filter(i -> Arrays.binarySearch(packed, i) < 0)
                .toArray();
        IntStream.of(others).forEach(i -> fields.add(all.get(i)));
        fields.add(new ColumnInfo(all.get(packed[0]).name(), CellKind.VECTOR, bits));
        notes().addAll(table.notes());
    }

    @Override
    public int size() {
        return table.size();
    }

    @Override
    public List<ColumnInfo> fields() {
        return fields;
    }

    @Override
    public boolean named() {
        return table.named();
    }

    @Override
    public Vectors numbers(int[] columns, int rows) {
        if (IntStream.of(columns).allMatch(column -> column < others.length)) {
            return table.numbers(
                    IntStream.of(columns).map(column -> others[column]).toArray(), rows);
        }
        if (columns.length > 1) {
            throw new FormatException(name(), "packed bits cannot be combined with other features");
        }
        Vectors bytes = spelling != null ? null : table.numbers(packed, rows);
        if (bytes != null && bytes.precision() == Precision.UINT8) {
            return Vectors.wrap(bytes.segment(), bits, Precision.BIT);
        }
        MatrixBuilder matrix = new MatrixBuilder(rows, bits, Precision.BIT);
        for (int row = 0; row < rows; row++) {
            matrix.setRow(row, MemorySegment.ofArray(bytes == null ? hash(row) : toBytes(bytes.row(row), row)));
        }
        return matrix.vectors();
    }

    @Override
    public IntFunction<String> texts(int column) {
        return table.texts(original(column));
    }

    @Override
    public boolean isString(int column, int row) {
        return table.isString(original(column), row);
    }

    @Override
    public String place(int row) {
        return table.place(row);
    }

    @Override
    public Optional<TableSource> sibling(String array) {
        return table.sibling(array).map(other -> array.equals("test") ? new PackedBitsSource(other) : other);
    }

    private int original(int column) {
        return column < others.length ? others[column] : packed[0];
    }

    private static BitCells spelling(TableSource table, int column) {
        boolean isBinary = IntStream.range(0, Math.min(table.size(), SAMPLED_HASHES))
                .mapToObj(table.texts(column))
                .noneMatch(cell -> BitCells.of(cell) == BitCells.HEXADECIMAL);
        return isBinary ? BitCells.BINARY : BitCells.HEXADECIMAL;
    }

    private byte[] hash(int row) {
        String text = table.texts(packed[0]).apply(row);
        byte[] bytes = Objects.requireNonNull(spelling).pack(text, bits);
        if (bytes == null) {
            throw new FormatException(place(row), MessageText.quote(text) + " is not " + spelling.describe(bits));
        }
        return bytes;
    }

    private byte[] toBytes(double[] numbers, int row) {
        byte[] bytes = new byte[numbers.length];
        for (int i = 0; i < bytes.length; i++) {
            if (!(numbers[i] >= Byte.MIN_VALUE && numbers[i] <= MAX_BYTE && numbers[i] % 1 == 0)) {
                throw new FormatException(place(row), numbers[i] + " is not a byte of packed bits");
            }
            bytes[i] = (byte) (int) numbers[i];
        }
        return bytes;
    }
}
