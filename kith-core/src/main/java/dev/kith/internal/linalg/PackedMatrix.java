package dev.kith.internal.linalg;

import static dev.kith.internal.kernel.DenseKernel.PANEL_COLUMNS;

import dev.kith.internal.exec.Workers;
import dev.kith.internal.kernel.DenseKernel;

/**
 * A set of float vectors, packed so that the dot products of many rows with all of them are quick.
 *
 * @param inner the length of each vector
 */
public record PackedMatrix(float[] panels, int inner) {
    private static final int ROWS_PER_CHUNK = 64;

    /** Packs {@code count} vectors whose starts are {@code stride} apart. */
    public static PackedMatrix of(float[] vectors, int count, int stride, int inner) {
        return of(vectors, count, stride, inner, Workers.ONE);
    }

    static PackedMatrix of(float[] vectors, int count, int stride, int inner, Workers workers) {
        float[] panels = new float[Math.ceilDiv(count, PANEL_COLUMNS) * PANEL_COLUMNS * inner];
        workers.silent().run("packing", count, PANEL_COLUMNS, () -> (from, to) -> {
            for (int vector = from; vector < to; vector++) {
                for (int i = 0; i < inner; i++) {
                    panels[from * inner + i * PANEL_COLUMNS + vector - from] = vectors[vector * stride + i];
                }
            }
        });
        return new PackedMatrix(panels, inner);
    }

    /** Packs the first {@code columns} columns of a table, each as a vector. */
    static PackedMatrix ofColumns(float[] table, int rows, int stride, int columns, Workers workers) {
        float[] panels = new float[Math.ceilDiv(columns, PANEL_COLUMNS) * PANEL_COLUMNS * rows];
        workers.silent().run("packing", columns, PANEL_COLUMNS, () -> (from, to) -> {
            for (int row = 0; row < rows; row++) {
                System.arraycopy(table, row * stride + from, panels, from * rows + row * PANEL_COLUMNS, to - from);
            }
        });
        return new PackedMatrix(panels, rows);
    }

    /** The most that rounding changes |a|² + |b|² - 2 a·b for vectors of a length, as a share of |a|² + |b|². */
    public static float rounding(int inner) {
        return (inner + DenseKernel.STRIPES) * 0x1p-23f;
    }

    /** The first {@code columns} columns of a table, each as a row. */
    public static float[] transpose(float[] table, int rows, int stride, int columns) {
        float[] transposed = new float[rows * columns];
        for (int first = 0; first < rows; first += ROWS_PER_CHUNK) {
            for (int column = 0; column < columns; column++) {
                for (int row = first; row < Math.min(rows, first + ROWS_PER_CHUNK); row++) {
                    transposed[column * rows + row] = table[row * stride + column];
                }
            }
        }
        return transposed;
    }

    /** The number of vectors, rounded up to whole panels. The added ones are zero. */
    public int width() {
        return panels.length / inner;
    }

    /** Writes each row's {@link #width} dot products. */
    public void multiply(float[] rows, int rowStride, int count, float[] products, int productStride) {
        DenseKernel.INSTANCE.multiply(rows, rowStride, count, panels, inner, products, productStride);
    }

    /** Each row's {@link #width} dot products, row after row. */
    public float[] multiply(float[] rows, int rowStride, int count, Workers workers) {
        float[] products = new float[count * width()];
        workers.silent().run("multiplying", count, ROWS_PER_CHUNK, () -> {
            float[] in = new float[ROWS_PER_CHUNK * rowStride];
            float[] out = new float[ROWS_PER_CHUNK * width()];
            return (from, to) -> {
                System.arraycopy(rows, from * rowStride, in, 0, (to - from) * rowStride);
                multiply(in, rowStride, to - from, out, width());
                System.arraycopy(out, 0, products, from * width(), (to - from) * width());
            };
        });
        return products;
    }
}
