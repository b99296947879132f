package dev.kith.internal.sketch;

import dev.kith.internal.kernel.Layouts;
import dev.kith.internal.kernel.MaskKernel;
import dev.kith.internal.kernel.PlaneCounter;
import dev.kith.internal.metric.Distance;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A query in three bits a coordinate: a sign, and a magnitude of 1, 3, 5 or 7. It gives each sketch a <em>key</em>,
 * which is very likely no more than the {@link #limit} of the row's true distance. Where numbers overflow, a key or a
 * limit is NaN, and rules nothing out. Not thread-safe.
 */
final class SketchedQuery {
    private static final int BITS = 3;

    /** The best width of a magnitude's steps for normal coordinates, in standard deviations. */
    private static final float STEP = 0.6f;

    /** The cosine between a direction and its three bits. */
    private static final double FIDELITY = 0.981;

    /** The standard deviation of an estimated cosine of 0, times the root of the bits. */
    private static final double NOISE = 0.8;

    /** A little under the mean magnitude of the {@link #large} coordinates, in standard deviations. */
    private static final double LARGE_MAGNITUDE = 1.55;

    /** With this slope, the logistic function is within 0.01 of the normal distribution. */
    private static final double LOGISTIC_SLOPE = 1.702;

    private static final double ROUNDING = 1e-9;
    private static final int COSINE_STEPS = 256;

    /** By the cosine, the chance that a row has the query's sign at a large coordinate. */
    private static final double[] AGREEMENTS = IntStream.rangeClosed(0, COSINE_STEPS)
            .mapToDouble(step -> agreement((double) step / COSINE_STEPS))
            .toArray();

    private final Residual residual;

    /** The coordinates whose magnitude is 5 or 7, which are about a quarter. */
    private final long[] large;

    /** For each 64 coordinates: their signs, those whose magnitude is 3 or 7, and the large ones. */
    private final long[] code;

    private final SketchSpace space;
    private final boolean isDot;
    private final double margin;
    private double length;
    private double centreProduct;
    private double unit;
    private int largeCount;
    private int magnitudeSum;
    private int @Nullable [] largePlanes;

    SketchedQuery(SketchSpace space) {
        this.space = space;
        this.isDot = space.distance instanceof Distance.Dot;
        this.residual = new Residual(space);
        this.large = new long[space.words()];
        this.code = new long[BITS * space.words()];
        this.margin = space.deviations * NOISE / Math.sqrt(space.rotation.dimensions());
    }

    void bind(double[] query) {
        length = isDot ? residual.ofUncentred(query) : residual.of(query);
        centreProduct = 0;
        for (int i = 0; isDot && i < query.length; i++) {
            centreProduct += query[i] * space.centre[i];
        }
        float[] magnitudes = residual.magnitudes;
        float step = STEP / (float) Math.sqrt(magnitudes.length);
        int threes = 0;
        int sevens = 0;
        largeCount = 0;
        largePlanes = null;
        for (int word = 0; word < large.length; word++) {
            long largest = MaskKernel.INSTANCE.above(magnitudes, word * Long.SIZE, 3 * step);
            large[word] = MaskKernel.INSTANCE.above(magnitudes, word * Long.SIZE, 2 * step);
            long middling = MaskKernel.INSTANCE.above(magnitudes, word * Long.SIZE, step) & ~large[word];
            code[BITS * word] = residual.signs[word];
            code[BITS * word + 1] = middling | largest;
            code[BITS * word + 2] = large[word];
            threes += Long.bitCount(middling);
            sevens += Long.bitCount(largest);
            largeCount += Long.bitCount(large[word]);
        }
        magnitudeSum = magnitudes.length + 2 * (threes + sevens) + 4 * largeCount;
        unit = 1 / (FIDELITY * Math.sqrt(magnitudes.length + 8 * threes + 24 * (largeCount + sevens)));
    }

    /** The squared distance at about the largest likely cosine or, under dot product, minus that product. */
    double key(Sketches sketches, int row) {
        int opposed = 0;
        long offset = sketches.signsOffset(row);
        int at = 0;
        // The JIT would vectorize a counted loop, with a prologue that is longer than the work.
        do {
            long differing = sketches.data.get(Layouts.LONG, offset) ^ code[at];
            opposed += Long.bitCount(differing)
                    + 2 * Long.bitCount(differing & code[at + 1])
                    + 4 * Long.bitCount(differing & code[at + 2]);
            offset += Long.BYTES;
            at += BITS;
        } while (at != code.length);
        double estimate = (magnitudeSum - 2 * opposed) * unit * sketches.factor(row);
        // The error shrinks with the sine of the angle, which is at most 1 - cos^2 / 2.
        double cosine = estimate + margin * (1 - estimate * estimate / 2);
        double other = sketches.length(row);
        double products = length * other;
        return isDot ? -products * cosine : (length - other) * (length - other) + 2 * products * (1 - cosine);
    }

    /** The largest key of a row within a true distance. */
    double limit(double bound) {
        if (isDot) {
            return bound + centreProduct + ROUNDING * (Math.abs(bound) + Math.abs(centreProduct));
        }
        return space.distance instanceof Distance.Cosine ? 2 * bound + ROUNDING : bound * bound * (1 + ROUNDING);
    }

    /**
     * On how many of the {@link #large} coordinates a row within a limit very likely has the query's sign, given the
     * range of its residual's length. It is above their number if no such row can be within it.
     */
    int minAgreeing(double limit, double shortest, double longest) {
        double cosine = minCosine(limit, shortest, longest);
        if (!(cosine > 0)) {
            return 0;
        }
        if (cosine > 1 + ROUNDING) {
            return Integer.MAX_VALUE;
        }
        double chance = AGREEMENTS[(int) (cosine * COSINE_STEPS)];
        double mean = largeCount * chance;
        return (int) Math.max(0, mean - space.deviations * Math.sqrt(mean * (1 - chance)) - 0.5);
    }

    /** The {@link #large} coordinates as a {@link PlaneCounter} takes them, inverted where the query is negative. */
    int[] largePlanes() {
        if (largePlanes == null) {
            largePlanes = new int[largeCount];
            for (int word = 0, next = 0; word < large.length; word++) {
                for (long left = large[word]; left != 0; left &= left - 1) {
                    int bit = Long.numberOfTrailingZeros(left);
                    largePlanes[next++] = 2 * (word * Long.SIZE + bit) + ((int) (~residual.signs[word] >>> bit) & 1);
                }
            }
        }
        return largePlanes;
    }

    private static double agreement(double cosine) {
        double cotangent = cosine / Math.sqrt(1 - cosine * cosine);
        return 1 / (1 + StrictMath.exp(-LOGISTIC_SLOPE * LARGE_MAGNITUDE * cotangent));
    }

    private double minCosine(double limit, double shortest, double longest) {
        if (isDot) {
            return -limit / (length * longest);
        }
        double tangent = Math.sqrt(Math.max(0, length * length - limit));
        double other = Math.max(shortest, Math.min(longest, tangent));
        return 1 - (limit - (length - other) * (length - other)) / (2 * length * other);
    }
}
