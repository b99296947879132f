package dev.kith.io.internal.array;

import dev.kith.io.internal.source.FormatException;
import dev.kith.io.internal.source.ReadLimits;

/**
 * Where an array's items lie. The first axis is the rows. All others are flattened into columns, in C's order, so a
 * stack of images is a table of pixels.
 *
 * @param rowStride the bytes from one row to the next
 * @param columnOffsets the bytes from the start of a row to each of its items
 * @param flat whether the array has one axis
 */
record ArrayShape(int rows, long rowStride, long[] columnOffsets, boolean flat) {
    static ArrayShape of(String name, long[] axes, int itemBytes, boolean fortranOrder) {
        if (axes.length == 0) {
            throw new FormatException(name, "the array is a single value, not rows");
        }
        int rows = ReadLimits.checkRows(name, axes[0]);
        long columns = 1;
        for (int axis = 1; axis < axes.length; axis++) {
            ReadLimits.checkColumns(name, axes[axis]);
            columns *= axes[axis];
            ReadLimits.checkColumns(name, columns);
        }
        if (columns == 0) {
            throw new FormatException(name, "the array has no columns");
        }
        if (columns * itemBytes > ReadLimits.ROW_BYTES) {
            throw ReadLimits.tooLong(name);
        }
        long[] offsets = new long[(int) columns];
        for (int column = 0; column < columns; column++) {
            offsets[column] = itemBytes * (fortranOrder ? rows * reversed(column, axes) : column);
        }
        return new ArrayShape(rows, fortranOrder ? itemBytes : columns * itemBytes, offsets, axes.length == 1);
    }

    /** Refuses a file whose size is not the one that its header implies. */
    static void requireSize(String name, long expected, long size) {
        if (size != expected) {
            throw new FormatException(
                    name,
                    "the header calls for " + expected + " bytes, but there are " + size
                            + (size < expected
                                    ? ", so the file may have been cut"
                                    : ", so it may hold several arrays"));
        }
    }

    /** The number of a column when the first of the flattened axes moves fastest. */
    private static long reversed(int column, long[] axes) {
        long rest = column;
        long reversed = 0;
        for (int axis = axes.length - 1; axis > 0; axis--) {
            reversed = reversed * axes[axis] + rest % axes[axis];
            rest /= axes[axis];
        }
        return reversed;
    }

    int columns() {
        return columnOffsets.length;
    }

    long offset(int row, int column) {
        return row * rowStride + columnOffsets[column];
    }
}
