package dev.kith.learn.internal.numeric;

import dev.kith.internal.exec.Workers;
import dev.kith.internal.linalg.PackedMatrix;

/**
 * A matrix of floats, row after row, whose products run in the vector kernel and do not depend on the threads.
 *
 * @param stride how far apart the rows start, which may be more than their length
 */
public record FloatMatrix(float[] values, int rows, int columns, int stride) {
    /** A matrix of zeros. */
    public FloatMatrix(int rows, int columns) {
        this(new float[Math.multiplyExact(rows, columns)], rows, columns, columns);
    }

    public float get(int row, int column) {
        return values[row * stride + column];
    }

    public void set(int row, int column, double value) {
        values[row * stride + column] = (float) value;
    }

    public double[] row(int row) {
        double[] copy = new double[columns];
        for (int column = 0; column < columns; column++) {
            copy[column] = get(row, column);
        }
        return copy;
    }

    public FloatMatrix transpose() {
        return new FloatMatrix(PackedMatrix.transpose(values, rows, stride, columns), columns, rows, rows);
    }

    /** The dot product of each row with each row of another matrix. */
    public FloatMatrix dots(FloatMatrix other, Workers workers) {
        PackedMatrix packed = PackedMatrix.of(other.values, other.rows, other.stride, columns);
        return new FloatMatrix(packed.multiply(values, stride, rows, workers), rows, other.rows, packed.width());
    }

    public FloatMatrix times(FloatMatrix other, Workers workers) {
        return dots(other.transpose(), workers);
    }
}
