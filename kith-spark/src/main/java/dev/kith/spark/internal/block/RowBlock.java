package dev.kith.spark.internal.block;

import dev.kith.Precision;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** Reads packed rows. */
public final class RowBlock {
    private final RowFormat shape;
    private final byte[] array;
    private final ByteBuffer bytes;
    private final int rowBytes;

    public RowBlock(RowFormat shape, byte[] bytes) {
        this.shape = shape;
        this.array = bytes;
        this.bytes = reader(bytes);
        this.rowBytes = shape.rowBytes();
    }

    /** The rows of several blocks in one. */
    public static RowBlock of(RowFormat shape, List<byte[]> parts) {
        ByteBuffer all = ByteBuffer.allocate(
                Math.toIntExact(parts.stream().mapToLong(part -> part.length).sum()));
        parts.forEach(all::put);
        return new RowBlock(shape, all.array());
    }

    /** The rows of several blocks in one, in the order of their ids, which must be distinct. */
    public static RowBlock byId(RowFormat shape, List<RowBlock> parts) {
        long[] ids = parts.stream()
                .flatMapToLong(part -> IntStream.range(0, part.size()).mapToLong(part::id))
                .sorted()
                .toArray();
        int rowBytes = shape.rowBytes();
        byte[] all = new byte[Math.multiplyExact(ids.length, rowBytes)];
        for (RowBlock part : parts) {
            for (int row = 0, size = part.size(); row < size; row++) {
                int position = Arrays.binarySearch(ids, part.id(row));
                System.arraycopy(part.array, row * rowBytes, all, position * rowBytes, rowBytes);
            }
        }
        return new RowBlock(shape, all);
    }

    /** Reads what an {@link ShuffleBuffer} has packed. */
    public static ByteBuffer reader(byte[] bytes) {
        return ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);
    }

    public RowFormat shape() {
        return shape;
    }

    public int size() {
        return bytes.capacity() / rowBytes;
    }

    public long id(int row) {
        return bytes.getLong(row * rowBytes);
    }

    public double label(int row) {
        return bytes.getDouble(row * rowBytes + RowFormat.LABEL_OFFSET);
    }

    /** Without a group column, all rows are in group 0. */
    public int group(int row) {
        return shape.grouped() ? bytes.getInt(row * rowBytes + shape.groupOffset()) : 0;
    }

    /** Copies a row's coordinates into {@code point}, and returns that. */
    public double[] point(int row, double[] point) {
        int start = row * rowBytes + shape.pointOffset();
        boolean narrow = shape.precision() == Precision.FLOAT;
        for (int i = 0; i < point.length; i++) {
            point[i] = narrow ? bytes.getFloat(start + i * Float.BYTES) : bytes.getDouble(start + i * Double.BYTES);
        }
        return point;
    }

    /** Copies a row's coordinates to a position in a table of points. */
    public void copyPoint(int row, MemorySegment table, int position) {
        int length = shape.pointBytes();
        int start = row * rowBytes + shape.pointOffset();
        MemorySegment.copy(array, start, table, ValueLayout.JAVA_BYTE, (long) position * length, length);
    }

    /** Sends a whole row on. */
    public void post(int row, ShuffleBuffer shuffle, int partition) {
        shuffle.room(partition, rowBytes).put(array, row * rowBytes, rowBytes);
    }
}
