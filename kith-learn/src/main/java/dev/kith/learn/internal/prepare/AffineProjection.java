package dev.kith.learn.internal.prepare;

import dev.kith.learn.Transform;
import java.util.Arrays;

/**
 * An affine map. {@code loadings[c]} holds what input column c adds to each output, so that the inner loop is one that
 * the compiler vectorises, and sums in the same order at any vector width.
 */
public record AffineProjection(double[] centre, double[][] loadings) implements Transform {
    public static AffineProjection of(double[] centre, double[][] axes) {
        if (axes.length == 0 || Arrays.stream(axes).anyMatch(axis -> axis.length != centre.length)) {
            throw new IllegalArgumentException("a projection needs one or more axes of " + centre.length + " columns");
        }
        double[][] loadings = new double[centre.length][axes.length];
        for (int axis = 0; axis < axes.length; axis++) {
            for (int column = 0; column < centre.length; column++) {
                loadings[column][axis] = axes[axis][column];
            }
        }
        return new AffineProjection(centre.clone(), loadings);
    }

    @Override
    public int dimensions() {
        return loadings[0].length;
    }

    @Override
    public void apply(double[] row, double[] image) {
        Arrays.fill(image, 0);
        for (int column = 0; column < centre.length; column++) {
            double value = row[column] - centre[column];
            double[] loading = loadings[column];
            for (int axis = 0; axis < loading.length; axis++) {
                image[axis] += value * loading[axis];
            }
        }
    }
}
