package dev.kith.io.internal.source;

import dev.kith.Precision;
import dev.kith.Vectors;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.nio.ByteOrder;

/** The final storage of a table's numbers, which several threads fill, each its own rows. */
public final class MatrixBuilder {
    private static final int CACHE_LINE = 64;
    private static final int SPARSE_RATIO = 8;
    private static final int BATCH_NUMBERS = 4096;
    private static final ValueLayout.OfFloat FLOAT =
            ValueLayout.JAVA_FLOAT_UNALIGNED.withOrder(ByteOrder.LITTLE_ENDIAN);
    private static final ValueLayout.OfDouble DOUBLE =
            ValueLayout.JAVA_DOUBLE_UNALIGNED.withOrder(ByteOrder.LITTLE_ENDIAN);

    private static final ValueLayout.OfShort SHORT =
            ValueLayout.JAVA_SHORT_UNALIGNED.withOrder(ByteOrder.LITTLE_ENDIAN);

    private final MemorySegment data;
    private final int dimensions;
    private final Precision precision;

    public MatrixBuilder(int rows, int dimensions, Precision precision) {
        this.dimensions = dimensions;
        this.precision = precision;
        data = Arena.ofAuto().allocate((long) rows * precision.rowBytes(dimensions), CACHE_LINE);
    }

    /** Whether so few numbers are not zero that sparse rows are the smaller and the faster. */
    public static boolean staysSparse(long nonZeros, long rows, int dimensions) {
        return dimensions > ReadLimits.COLUMNS || nonZeros * SPARSE_RATIO < rows * dimensions;
    }

    /** Writes part of a row, for a format that comes column by column. */
    public void set(int row, int dimension, double[] numbers) {
        long first = (long) row * dimensions + dimension;
        for (int i = 0; i < numbers.length; i++) {
            set(first + i, numbers[i]);
        }
    }

    /** Writes a whole row that is already encoded. */
    public void setRow(int row, MemorySegment encoded) {
        MemorySegment.copy(encoded, 0, data, row * encoded.byteSize(), encoded.byteSize());
    }

    /** Writes a number that the precision holds exactly. */
    private void set(long index, double number) {
        switch (precision) {
            case DOUBLE -> data.setAtIndex(DOUBLE, index, number);
            case FLOAT -> data.setAtIndex(FLOAT, index, (float) number);
            case FLOAT16 -> data.setAtIndex(SHORT, index, Float.floatToFloat16((float) number));
            case BFLOAT16 ->
                data.setAtIndex(SHORT, index, (short) (Float.floatToIntBits((float) number) >>> Short.SIZE));
            case INT8, UINT8 -> data.set(ValueLayout.JAVA_BYTE, index, (byte) (int) number);
            case BIT -> throw new IllegalStateException("bits are written by whole rows");
        }
    }

    public Vectors vectors() {
        return Vectors.wrap(data, dimensions, precision);
    }

    /** One thread's buffer of consecutive rows. */
    public final class Batch {
        public final int capacity = Math.max(1, BATCH_NUMBERS / Math.max(1, dimensions));
        public final double[] numbers = new double[capacity * dimensions];
        private final float[] narrow = new float[precision == Precision.FLOAT ? numbers.length : 0];

        /** Moves the first {@code rows} rows of {@link #numbers} to their place. */
        public void store(int firstRow, int rows) {
            int count = rows * dimensions;
            long first = (long) firstRow * dimensions;
            if (precision == Precision.FLOAT) {
                for (int i = 0; i < count; i++) {
                    narrow[i] = (float) numbers[i];
                }
                MemorySegment.copy(narrow, 0, data, FLOAT, first * Float.BYTES, count);
            } else if (precision == Precision.DOUBLE) {
                MemorySegment.copy(numbers, 0, data, DOUBLE, first * Double.BYTES, count);
            } else {
                for (int i = 0; i < count; i++) {
                    set(first + i, numbers[i]);
                }
            }
        }
    }
}
