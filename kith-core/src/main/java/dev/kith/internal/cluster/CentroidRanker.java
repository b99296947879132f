package dev.kith.internal.cluster;

import dev.kith.internal.collect.RankSelector;
import dev.kith.internal.kernel.DenseKernel;
import dev.kith.internal.linalg.PackedMatrix;

/** Measures a group of up to {@link #GROUP} points against all {@link Centroids}. Not thread-safe. */
public final class CentroidRanker {
    public static final int GROUP = 16;

    private static final DenseKernel DENSE = DenseKernel.INSTANCE;

    /** Products of smaller floats underflow. */
    private static final float UNDERFLOW = 1e-30f;

    private final Centroids centroids;
    private final int stride;
    private final int width;
    private final float rounding;
    private final float[] group;
    private final float[] products;
    private final float[] pointSquares = new float[GROUP];
    private final float[][] squares;
    private final float[] stripes = new float[DenseKernel.STRIPES];
    private final int[] places;

    public CentroidRanker(Centroids centroids) {
        this.centroids = centroids;
        this.stride = centroids.layout().stride();
        this.width = centroids.matrix.width();
        this.rounding = PackedMatrix.rounding(stride);
        this.group = centroids.layout().newPoints(GROUP);
        this.products = new float[GROUP * width];
        this.squares = new float[GROUP][width];
        this.places = new int[width];
    }

    /** Measures {@code count} consecutive points, which become the group. */
    public void measure(float[] points, int first, int count) {
        System.arraycopy(points, first * stride, group, 0, count * stride);
        measure(count);
    }

    /** Measures {@code count} of the listed points, which become the group. */
    void measure(float[] points, int[] list, int first, int count) {
        for (int member = 0; member < count; member++) {
            System.arraycopy(points, list[first + member] * stride, group, member * stride, stride);
        }
        measure(count);
    }

    private void measure(int count) {
        centroids.matrix.multiply(group, stride, count, products, width);
        for (int member = 0; member < count; member++) {
            float square = DENSE.dot(group, member * stride, group, member * stride, stride, stripes);
            DENSE.toSquares(products, member * width, centroids.squares, square, width, squares[member]);
            pointSquares[member] = square;
        }
    }

    /** The squared distance from a member of the group to a centroid. */
    public float square(int member, int centroid) {
        return squares[member][centroid];
    }

    /** Writes a lower bound of a member's distance to each centroid. */
    public void lowerBounds(int member, float[] distances) {
        float[] all = squares[member];
        for (int centroid = 0; centroid < distances.length; centroid++) {
            float error = rounding * (pointSquares[member] + centroids.squares[centroid]) + UNDERFLOW;
            float square = all[centroid] - error;
            distances[centroid] = square > 0 ? (float) Math.sqrt(square) : 0;
        }
    }

    public int nearest(int member) {
        float[] all = squares[member];
        DENSE.atMost(all, 0, width, DENSE.least(all, width), places);
        return places[0];
    }

    /** Writes at most {@code count} of the nearest centroids, the very nearest first, and returns their number. */
    public int nearest(int member, int count, int[] into, int at) {
        float[] all = squares[member];
        int wanted = Math.min(count, centroids.count());
        float least = DENSE.least(all, width);
        int found = DENSE.atMost(all, 0, width, RankSelector.ofRank(all, width, wanted), places);
        int first = 0;
        while (all[places[first]] > least) {
            first++;
        }
        into[at] = places[first];
        places[first] = places[found - 1];
        System.arraycopy(places, 0, into, at + 1, wanted - 1);
        return wanted;
    }
}
