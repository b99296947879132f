package dev.kith.internal.linalg;

import dev.kith.internal.kernel.DenseKernel;
import dev.kith.internal.kernel.EdgeKernel;
import dev.kith.internal.kernel.PackedHalves;
import java.util.stream.IntStream;

/**
 * A projection with 16-bit entries, for one point at a time. Such a product waits on the cache, so half the bytes take
 * half the time.
 *
 * @param pairs in the layout of {@link EdgeKernel#project}
 * @param inner the length of each axis
 */
public record HalfMatrix(int[] pairs, int inner) {
    private static final int HALF_PANEL = DenseKernel.PANEL_COLUMNS / 2;

    /** Rounds axes to bfloat16, and pads them with zeros to a multiple of 64. */
    public static HalfMatrix of(PackedMatrix axes) {
        float[] panels = axes.panels();
        int[] pairs = new int[RandomRotation.padded(axes.width()) * axes.inner() / 2];
        for (int at = 0; at < panels.length / 2; at++) {
            int first = at / HALF_PANEL * DenseKernel.PANEL_COLUMNS + at % HALF_PANEL;
            pairs[at] = PackedHalves.pack(panels[first], PackedHalves.round(panels[first + HALF_PANEL]));
        }
        return new HalfMatrix(pairs, axes.inner());
    }

    public int width() {
        return 2 * pairs.length / inner;
    }

    /**
     * Multiplies points by a matrix. Images and histograms are largely zeros, so it takes each point as a difference from a
     * background, and skips the coordinates that agree with that. Not thread-safe.
     */
    public static final class Multiplier {
        private final HalfMatrix matrix;
        private final float[] values;
        private final int[] rows;
        private final float[] background;
        private final float[] ofBackground;

        public Multiplier(HalfMatrix matrix, float[] background) {
            this.matrix = matrix;
            this.background = background;
            values = new float[matrix.inner];
            rows = IntStream.range(0, matrix.inner).toArray();
            ofBackground = new float[matrix.width()];
            EdgeKernel.INSTANCE.project(background, rows, rows.length, matrix.pairs, matrix.inner, ofBackground);
        }

        public void multiply(float[] points, int at, float[] products) {
            int count = 0;
            for (int i = 0; i < values.length; i++) {
                float value = points[at + i] - background[i];
                values[count] = value;
                rows[count] = i;
                count += -(Float.floatToRawIntBits(value) & Integer.MAX_VALUE) >>> 31;
            }
            EdgeKernel.INSTANCE.project(values, rows, Math.max(1, count), matrix.pairs, matrix.inner, products);
            for (int i = 0; i < products.length; i++) {
                products[i] += ofBackground[i];
            }
        }
    }
}
