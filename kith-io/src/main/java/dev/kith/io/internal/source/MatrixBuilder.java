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
    private static final int BATCH_NUMBERS = 4096;
    private static final ValueLayout.OfFloat FLOAT =
            ValueLayout.JAVA_FLOAT_UNALIGNED.withOrder(ByteOrder.LITTLE_ENDIAN);
    private static final ValueLayout.OfDouble DOUBLE =
            ValueLayout.JAVA_DOUBLE_UNALIGNED.withOrder(ByteOrder.LITTLE_ENDIAN);

    private final MemorySegment data;
    private final int dimensions;
    private final Precision precision;

    public MatrixBuilder(int rows, int dimensions, Precision precision) {
        this.dimensions = dimensions;
        this.precision = precision;
        long numberBytes = precision == Precision.FLOAT ? Float.BYTES : Double.BYTES;
        data = Arena.ofAuto().allocate(numberBytes * rows * dimensions, CACHE_LINE);
    }

    /** Writes part of a row, for a format that comes column by column. */
    public void set(int row, int dimension, double[] numbers) {
        long first = (long) row * dimensions + dimension;
        for (int i = 0; i < numbers.length; i++) {
            if (precision == Precision.FLOAT) {
                data.setAtIndex(FLOAT, first + i, (float) numbers[i]);
            } else {
                data.setAtIndex(DOUBLE, first + i, numbers[i]);
            }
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
            } else {
                MemorySegment.copy(numbers, 0, data, DOUBLE, first * Double.BYTES, count);
            }
        }
    }
}
