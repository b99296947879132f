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
import java.util.Locale;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Opens .fvecs, .bvecs and .ivecs files, in which each row follows its length as a little-endian int. */
public final class VecsFile {
    private static final ValueLayout.OfInt LENGTH = ValueLayout.JAVA_INT_UNALIGNED.withOrder(ByteOrder.LITTLE_ENDIAN);

    private VecsFile() {}

    /** These formats have no mark of their own, so only the name shows them. */
    public static boolean isNamed(String name) {
        return type(name) != null;
    }

    public static TableSource open(FileContent content, ReadSettings options) {
        String name = content.name();
        ItemType type = Objects.requireNonNull(type(name));
        if (content.size() < Integer.BYTES) {
            throw new FormatException(name, "the file is empty");
        }
        MemorySegment data = content.segment(0);
        int dimensions = data.get(LENGTH, 0);
        if (dimensions < 1 || dimensions > ReadLimits.COLUMNS) {
            throw new FormatException(
                    name + ", row 0", "the length " + dimensions + " is not from 1 to " + ReadLimits.COLUMNS);
        }
        long stride = Integer.BYTES + (long) dimensions * type.bytes();
        int rows = ReadLimits.checkRows(name, content.size() / stride);
        for (int row = 1; row * stride + Integer.BYTES <= content.size(); row++) {
            int length = data.get(LENGTH, row * stride);
            if (length != dimensions) {
                throw BadCellException.wrongLength(length, dimensions).at(name + ", row " + row);
            }
        }
        if (content.size() % stride != 0) {
            throw new FormatException(name + ", row " + rows, "the row is incomplete, so the file may have been cut");
        }
        long[] offsets = new long[dimensions];
        Arrays.setAll(offsets, column -> Integer.BYTES + (long) column * type.bytes());
        return new ArraySource(name, data, type, new ArrayShape(rows, stride, offsets, false), options);
    }

    private static @Nullable ItemType type(String name) {
        String lowerCase = name.toLowerCase(Locale.ROOT);
        String plain =
                lowerCase.endsWith(".gz") ? lowerCase.substring(0, lowerCase.length() - ".gz".length()) : lowerCase;
        return switch (plain.substring(Math.max(0, plain.lastIndexOf('.')))) {
            case ".fvecs" -> new ItemType('f', Float.BYTES, ByteOrder.LITTLE_ENDIAN);
            case ".ivecs" -> new ItemType('i', Integer.BYTES, ByteOrder.LITTLE_ENDIAN);
            case ".bvecs" -> new ItemType('u', Byte.BYTES, ByteOrder.LITTLE_ENDIAN);
            default -> null;
        };
    }
}
