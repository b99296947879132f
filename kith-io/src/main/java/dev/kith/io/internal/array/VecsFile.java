package dev.kith.io.internal.array;

import dev.kith.io.internal.source.BadCellException;
import dev.kith.io.internal.source.FileContent;
import dev.kith.io.internal.source.FormatException;
import dev.kith.io.internal.source.ReadLimits;
import dev.kith.io.internal.source.ReadSettings;
import dev.kith.io.internal.source.TableSource;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Opens the formats of vector benchmarks, which have no mark of their own and so go by their name. In .fvecs, .bvecs and
 * .ivecs each row follows its length. In .fbin, .u8bin, .i8bin and .ibin all rows follow their count and their length.
 */
public final class VecsFile {
    private static final ValueLayout.OfInt LENGTH = ValueLayout.JAVA_INT_UNALIGNED.withOrder(ByteOrder.LITTLE_ENDIAN);
    private static final int BIN_HEADER_BYTES = 2 * Integer.BYTES;

    private VecsFile() {}

    public static boolean isNamed(FileContent content) {
        return type(content) != null;
    }

    public static TableSource open(FileContent content, ReadSettings options) {
        ItemType type = Objects.requireNonNull(type(content));
        boolean bin = content.ending().endsWith("bin");
        if (content.size() < (bin ? BIN_HEADER_BYTES : Integer.BYTES)) {
            throw new FormatException(content.name(), "the file is empty");
        }
        MemorySegment data = content.segment(0);
        int dimensions = data.get(LENGTH, bin ? Integer.BYTES : 0);
        if (dimensions < 1 || dimensions > ReadLimits.COLUMNS) {
            throw new FormatException(
                    content.name() + ", row 0", "the length " + dimensions + " is not from 1 to " + ReadLimits.COLUMNS);
        }
        return bin
                ? openBin(content, data, type, dimensions, options)
                : openVecs(content.name(), data, type, dimensions, options);
    }

    private static TableSource openBin(
            FileContent content, MemorySegment data, ItemType type, int dimensions, ReadSettings options) {
        long[] axes = {Integer.toUnsignedLong(data.get(LENGTH, 0)), dimensions};
        ArrayShape shape = ArrayShape.of(content.name(), axes, type.bytes(), false);
        long bytes = shape.rows() * shape.rowStride();
        // A file of true neighbours has their distances after their ids.
        boolean distances = content.ending().equals("ibin") && content.size() == BIN_HEADER_BYTES + 2 * bytes;
        if (!distances) {
            ArrayShape.requireSize(content.name(), BIN_HEADER_BYTES + bytes, content.size());
        }
        return new ArraySource(content.name(), data.asSlice(BIN_HEADER_BYTES), type, shape, options);
    }

    private static TableSource openVecs(
            String name, MemorySegment data, ItemType type, int dimensions, ReadSettings options) {
        long stride = Integer.BYTES + (long) dimensions * type.bytes();
        int rows = ReadLimits.checkRows(name, data.byteSize() / stride);
        for (int row = 1; row * stride + Integer.BYTES <= data.byteSize(); row++) {
            int length = data.get(LENGTH, row * stride);
            if (length != dimensions) {
                throw BadCellException.wrongLength(length, dimensions).at(name + ", row " + row);
            }
        }
        if (data.byteSize() % stride != 0) {
            throw new FormatException(name + ", row " + rows, "the row is incomplete, so the file may have been cut");
        }
        long[] offsets = new long[dimensions];
        Arrays.setAll(offsets, column -> Integer.BYTES + (long) column * type.bytes());
        return new ArraySource(name, data, type, new ArrayShape(rows, stride, offsets, false), options);
    }

    private static @Nullable ItemType type(FileContent content) {
        return switch (content.ending()) {
            case "fvecs", "fbin" -> ItemType.littleEndian('f', Float.BYTES);
            case "ivecs", "ibin" -> ItemType.littleEndian('i', Integer.BYTES);
            case "bvecs", "u8bin" -> ItemType.littleEndian('u', Byte.BYTES);
            case "i8bin" -> ItemType.littleEndian('i', Byte.BYTES);
            default -> null;
        };
    }
}
