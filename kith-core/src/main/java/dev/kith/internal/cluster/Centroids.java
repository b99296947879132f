package dev.kith.internal.cluster;

import dev.kith.internal.codec.CodeLayout;
import dev.kith.internal.kernel.DenseKernel;
import dev.kith.internal.linalg.PackedMatrix;
import java.util.Arrays;

/** The centroids of clusters, packed so that a {@link CentroidRanker} measures all of them in one matrix product. */
public final class Centroids {
    private final CodeLayout layout;
    private final float[] points;

    final PackedMatrix matrix;

    /** The squared length of each centroid, and infinity for each column that pads the matrix. */
    final float[] squares;

    public Centroids(CodeLayout layout, float[] points) {
        int stride = layout.stride();
        this.layout = layout;
        this.points = points;
        this.matrix = PackedMatrix.of(points, count(), stride, stride);
        this.squares = new float[matrix.width()];
        Arrays.fill(squares, Float.POSITIVE_INFINITY);
        float[] stripes = new float[DenseKernel.STRIPES];
        for (int centroid = 0; centroid < count(); centroid++) {
            squares[centroid] =
                    DenseKernel.INSTANCE.dot(points, centroid * stride, points, centroid * stride, stride, stripes);
        }
    }

    public CodeLayout layout() {
        return layout;
    }

    public int count() {
        return points.length / layout.stride();
    }

    /** How far a centroid is from the origin. */
    public double length(int centroid) {
        return Math.sqrt(squares[centroid]);
    }

    /** The centroids, {@link CodeLayout#stride} apart. */
    public float[] points() {
        return points;
    }
}
