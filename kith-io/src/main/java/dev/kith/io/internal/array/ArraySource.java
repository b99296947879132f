package dev.kith.io.internal.array;

import dev.kith.Vectors;
import dev.kith.io.internal.source.BadCellException;
import dev.kith.io.internal.source.CellKind;
import dev.kith.io.internal.source.ColumnInfo;
import dev.kith.io.internal.source.FormatException;
import dev.kith.io.internal.source.MatrixBuilder;
import dev.kith.io.internal.source.ParallelPass;
import dev.kith.io.internal.source.ReadSettings;
import dev.kith.io.internal.source.TableSource;
import java.lang.foreign.MemorySegment;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** An array in mapped or native memory. If Kith would store it the same way, it is used where it lies. */
final class ArraySource extends TableSource {
    private static final int STEP_NUMBERS = 1 << 18;

    private final MemorySegment data;
    private final ItemType type;
    private final ItemType part;
    private final ArrayShape shape;
    private final ReadSettings options;
    private final int width;
    private final List<ColumnInfo> fields;
    private @Nullable ArrayArchive archive;

    ArraySource(String name, MemorySegment data, ItemType type, ArrayShape shape, ReadSettings options) {
        super(name);
        this.data = data;
        this.type = type;
        this.shape = shape;
        this.options = options;
        part = type.part();
        width = type.bytes() / part.bytes();
        CellKind kind = type.isText() ? CellKind.TEXT : width > 1 ? CellKind.VECTOR : CellKind.NUMBER;
        fields = Collections.nCopies(shape.columns(), new ColumnInfo("", kind, width));
    }

    /** Notes the archive in which to look for siblings, and returns this. */
    ArraySource within(ArrayArchive archive) {
        this.archive = archive;
        return this;
    }

    @Override
    public Optional<TableSource> sibling(String array) {
        return archive == null ? Optional.empty() : archive.find(array);
    }

    @Override
    public int size() {
        return shape.rows();
    }

    @Override
    public List<ColumnInfo> fields() {
        return fields;
    }

    @Override
    public boolean named() {
        return false;
    }

    @Override
    public boolean isFlatArray() {
        return shape.flat();
    }

    @Override
    public IntFunction<String> texts(int column) {
        return row -> {
            try {
                return type.text(data, shape.offset(row, column));
            } catch (BadCellException e) {
                throw refuse(row, column, e);
            }
        };
    }

    @Override
    public Vectors numbers(int[] columns, int rows) {
        int dimensions = columns.length * width;
        long[] offsets = new long[dimensions];
        boolean contiguous = part.isNative();
        for (int i = 0; i < dimensions; i++) {
            offsets[i] = shape.offset(0, columns[i / width]) + (long) (i % width) * part.bytes();
            contiguous &= offsets[i] - offsets[0] == (long) i * part.bytes();
        }
        long rowBytes = (long) dimensions * part.bytes();
        if (contiguous && shape.rowStride() == rowBytes && data.address() % part.bytes() == 0) {
            return Vectors.wrap(data.asSlice(0, rows * rowBytes), dimensions, type.precision());
        }
        MatrixBuilder matrix = new MatrixBuilder(rows, dimensions, type.precision());
        if (contiguous) {
            for (int row = 0; row < rows; row++) {
                matrix.setRow(row, data.asSlice(row * shape.rowStride() + offsets[0], rowBytes));
            }
            return matrix.vectors();
        }
        int stepRows = Math.max(1, STEP_NUMBERS / dimensions);
        ParallelPass.run(options, Math.ceilDiv(rows, stepRows), () -> {
            MatrixBuilder.Batch batch = matrix.new Batch();
            return step -> {
                int end = (int) Math.min(rows, (step + 1L) * stepRows);
                for (int row = step * stepRows; row < end; row += batch.capacity) {
                    int count = Math.min(batch.capacity, end - row);
                    for (int i = 0; i < count; i++) {
                        convert(row + i, columns, offsets, batch.numbers, i * dimensions);
                    }
                    batch.store(row, count);
                }
            };
        });
        return matrix.vectors();
    }

    private void convert(int row, int[] columns, long[] offsets, double[] into, int at) {
        long start = row * shape.rowStride();
        int i = 0;
        try {
            for (; i < offsets.length; i++) {
                into[at + i] = part.number(data, start + offsets[i]);
            }
        } catch (BadCellException e) {
            throw refuse(row, columns[i / width], e);
        }
    }

    private FormatException refuse(int row, int column, BadCellException bad) {
        return bad.at(place(row), Integer.toString(column + 1));
    }
}
