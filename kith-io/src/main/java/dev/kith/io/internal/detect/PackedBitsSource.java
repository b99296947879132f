package dev.kith.io.internal.detect;

import dev.kith.Precision;
import dev.kith.Vectors;
import dev.kith.io.internal.source.CellKind;
import dev.kith.io.internal.source.ColumnInfo;
import dev.kith.io.internal.source.FormatException;
import dev.kith.io.internal.source.MatrixBuilder;
import dev.kith.io.internal.source.MessageText;
import dev.kith.io.internal.source.TableSource;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/** Shows a table's bytes, or its hexadecimal hashes, as one column of bits. The first bit is a byte's highest. */
final class PackedBitsSource extends TableSource {
    private static final int MAX_BYTE = 255;

    private final TableSource table;
    /** The columns of the table that hold the bits. */
    private final int[] packed;
    /** The table's column for each of these but the last, which holds the bits. */
    private final int[] others;

    private final boolean hexadecimal;
    private final int rowBytes;
    private final List<ColumnInfo> fields = new ArrayList<>();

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
        hexadecimal = hashes.length > 0;
        packed = vectors.length > 0 ? vectors : hexadecimal ? hashes : numbers;
        if (packed.length == 0 || vectors.length + hashes.length > 1) {
            throw new FormatException(
                    name(),
                    "packed bits must be an array of bytes, or the one column of byte vectors or of hexadecimal hashes");
        }
        rowBytes = hexadecimal
                ? table.texts(packed[0]).apply(0).length() / 2
                : IntStream.of(packed).map(i -> all.get(i).width()).sum();
        others = IntStream.range(0, all.size())
                .filter(i -> Arrays.binarySearch(packed, i) < 0)
                .toArray();
        IntStream.of(others).forEach(i -> fields.add(all.get(i)));
        fields.add(new ColumnInfo(all.get(packed[0]).name(), CellKind.VECTOR, Byte.SIZE * rowBytes));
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
        Vectors bytes = hexadecimal ? null : table.numbers(packed, rows);
        if (bytes != null && bytes.precision() == Precision.UINT8) {
            return Vectors.wrap(bytes.segment(), Byte.SIZE * rowBytes, Precision.BIT);
        }
        MatrixBuilder bits = new MatrixBuilder(rows, Byte.SIZE * rowBytes, Precision.BIT);
        for (int row = 0; row < rows; row++) {
            bits.setRow(row, MemorySegment.ofArray(bytes == null ? hash(row) : toBytes(bytes.row(row), row)));
        }
        return bits.vectors();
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

    private static boolean holdsHashes(TableSource table, int column) {
        ColumnInfo field = table.fields().get(column);
        return field.kind() == CellKind.TEXT
                && !field.rowNames()
                && !field.name().equalsIgnoreCase("id")
                && table.size() > 0
                && table.texts(column).apply(0).matches("(\\p{XDigit}{2}){4,}+");
    }

    private byte[] hash(int row) {
        String text = table.texts(packed[0]).apply(row);
        if (text.length() != 2 * rowBytes || !text.chars().allMatch(HexFormat::isHexDigit)) {
            throw new FormatException(
                    place(row), MessageText.quote(text) + " is not a hash of " + 2 * rowBytes + " hexadecimal digits");
        }
        return HexFormat.of().parseHex(text);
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
