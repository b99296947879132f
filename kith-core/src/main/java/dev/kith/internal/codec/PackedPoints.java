package dev.kith.internal.codec;

import dev.kith.internal.kernel.DenseKernel;
import dev.kith.internal.kernel.MarkKernel;
import dev.kith.internal.kernel.Packing;
import java.util.Arrays;

/**
 * Some points, rounded at one scale to whole-number codes in the layout of {@link MarkKernel}.
 * They are so short that, by the Cauchy-Schwarz inequality, the dot product of two fits a field.
 */
final class PackedPoints {
    /** The longest code aims at this share of the limit on squared lengths. Rounding seldom takes it past that. */
    private static final double USUAL_SHARE = 0.967;

    private static final double RETRY_FACTOR = 1.04;

    /** Shorter points are coded as zero. */
    private static final double MIN_SCALE = 1e-15;

    final double[] words;

    /** The squared length of each code. */
    final int[] squares;

    /** How far each point is from what its code stands for. */
    final double[] errors;

    /** What 1 in a code stands for. */
    double scale;

    int count;

    private final Packing packing;
    private final int axes;
    private final int stride;
    private final int fields;
    private final int width;
    private final float[] stripes = new float[DenseKernel.STRIPES];

    private PackedPoints(Packing packing, int axes, int capacity, int fields, int width) {
        this.packing = packing;
        this.axes = axes;
        this.stride = CodeLayout.of(axes).stride();
        this.fields = fields;
        this.width = width;
        this.words = new double[Math.ceilDiv(capacity, fields * width) * width * axes];
        this.squares = new int[capacity];
        this.errors = new double[capacity];
    }

    static PackedPoints forRows(Packing packing, int axes, int capacity) {
        return new PackedPoints(packing, axes, capacity, packing.fields(), MarkKernel.PANEL_WORDS);
    }

    static PackedPoints forQueries(Packing packing, int axes, int capacity) {
        return new PackedPoints(packing, axes, capacity, 1, MarkKernel.TILE);
    }

    /** Codes {@code count} points from {@code first} on. */
    void set(float[] points, int first, int count) {
        float longest = 0;
        for (int at = first * stride; at < (first + count) * stride; at += stride) {
            longest = Math.max(longest, DenseKernel.INSTANCE.dot(points, at, points, at, stride, stripes));
        }
        this.count = count;
        scale = Math.max(
                MIN_SCALE,
                Math.sqrt(longest / (USUAL_SHARE * packing.half() - ResidualQuantizer.ROUNDING_VARIANCE * axes)));
        while (!fits(points, first)) {
            scale *= RETRY_FACTOR;
        }
    }

    private boolean fits(float[] points, int first) {
        Arrays.fill(words, 0);
        for (int point = 0; point < count; point++) {
            round(points, (first + point) * stride, point);
            if (squares[point] >= packing.half()) {
                return false;
            }
        }
        return true;
    }

    private void round(float[] points, int from, int point) {
        int word = point / fields;
        int at = word / width * width * axes + word % width;
        double unit = (double) (1L << (point % fields * packing.bits()));
        double factor = 1 / scale;
        double square = 0;
        double lost = 0;
        for (int axis = 0; axis < axes; axis++) {
            double value = points[from + axis] * factor;
            double whole = Math.rint(value);
            words[at + axis * width] += whole * unit;
            square += whole * whole;
            lost += (value - whole) * (value - whole);
        }
        squares[point] = (int) square;
        // The last term covers the rounding of the values.
        errors[point] = scale * (Math.sqrt(lost) + 0x1p-40);
    }
}
