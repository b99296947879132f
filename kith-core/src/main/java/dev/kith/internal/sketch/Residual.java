package dev.kith.internal.sketch;

import dev.kith.internal.kernel.MaskKernel;
import dev.kith.internal.linalg.Points;
import dev.kith.internal.linalg.RandomRotation;
import dev.kith.internal.metric.Distance;

/** A point less the centre of a {@link SketchSpace}, as a length and a rotated direction. Not thread-safe. */
final class Residual {
    /** The signs of the direction's coordinates. */
    final long[] signs;

    /** Their absolute values. */
    final float[] magnitudes;

    private final SketchSpace space;
    private final RandomRotation.Rotator rotator;
    private final double[] gap;
    private final float[] direction;

    Residual(SketchSpace space) {
        this.space = space;
        this.rotator = new RandomRotation.Rotator(space.rotation);
        this.signs = new long[space.words()];
        this.magnitudes = new float[space.rotation.dimensions()];
        this.gap = new double[space.centre.length];
        this.direction = new float[gap.length];
    }

    /** Takes a point, and returns the length of its residual. */
    double of(double[] point) {
        double[] placed = point;
        if (space.distance instanceof Distance.Cosine) {
            var _ = Points.direction(point, gap);
            placed = gap;
        }
        for (int i = 0; i < gap.length; i++) {
            gap[i] = placed[i] - space.centre[i];
        }
        return ofUncentred(gap);
    }

    /** Takes a point as its own residual, and returns its length. */
    double ofUncentred(double[] point) {
        double length = Points.direction(point, gap);
        for (int i = 0; i < direction.length; i++) {
            direction[i] = (float) gap[i];
        }
        rotator.rotate(direction, 0, direction.length, magnitudes);
        for (int word = 0; word < signs.length; word++) {
            signs[word] = MaskKernel.INSTANCE.above(magnitudes, word * Long.SIZE, 0);
        }
        for (int i = 0; i < magnitudes.length; i++) {
            magnitudes[i] = Math.abs(magnitudes[i]);
        }
        return length;
    }
}
