package dev.kith.internal.codec;

import static dev.kith.internal.kernel.CodeKernel.STAGE_COORDINATES;

import dev.kith.internal.kernel.DenseKernel;
import dev.kith.internal.kernel.MarkKernel;
import dev.kith.internal.kernel.Packing;
import dev.kith.internal.kernel.RoundingKernel;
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
    private final int[] stageCodes = new int[STAGE_COORDINATES];

    // One point and its code, padded to whole stages, and the word that is being put together.
    private final float[] values;
    private final int[] codes;
    private final double[] word;

    private PackedPoints(Packing packing, int axes, int capacity, int fields, int width) {
        this.packing = packing;
        this.axes = axes;
        this.stride = CodeLayout.of(axes).stride();
        this.fields = fields;
        this.width = width;
        this.words = new double[Math.ceilDiv(capacity, fields * width) * width * axes];
        this.squares = new int[capacity];
        this.errors = new double[capacity];
        this.values = new float[CodeLayout.of(axes).stages() * STAGE_COORDINATES];
        this.codes = new int[values.length];
        this.word = new double[axes];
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
        for (int point = 0; point < count; point += fields) {
            Arrays.fill(word, 0);
            for (int field = 0; field < fields && point + field < count; field++) {
                round(points, (first + point + field) * stride, point + field);
                if (squares[point + field] >= packing.half()) {
                    return false;
                }
                addField(1L << (field * packing.bits()));
            }
            store(point / fields);
        }
        return true;
    }

    private void round(float[] points, int from, int point) {
        System.arraycopy(points, from, values, 0, axes);
        int square = 0;
        long lost = 0;
        for (int at = 0; at < values.length; at += STAGE_COORDINATES) {
            long sums = RoundingKernel.INSTANCE.round(values, at, (float) (1 / scale), stageCodes);
            System.arraycopy(stageCodes, 0, codes, at, STAGE_COORDINATES);
            square += (int) sums;
            lost += sums >> Integer.SIZE;
        }
        squares[point] = square;
        double miscount = RoundingKernel.MISCOUNT * Math.sqrt((double) values.length / STAGE_COORDINATES);
        errors[point] = scale * (Math.sqrt((double) lost) / RoundingKernel.PARTS + miscount);
    }

    private void addField(long unit) {
        for (int axis = 0; axis < word.length; axis++) {
            word[axis] += codes[axis] * (double) unit;
        }
    }

    private void store(int number) {
        int at = number / width * width * axes + number % width;
        for (int axis = 0; axis < axes; axis++) {
            words[at + axis * width] = word[axis];
        }
    }
}
