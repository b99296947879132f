package dev.kith.internal.tree;

import static dev.kith.internal.kernel.PacketKernel.FAR;
import static dev.kith.internal.kernel.PacketKernel.WIDENING;

import dev.kith.internal.kernel.ColumnKernel;
import dev.kith.internal.kernel.LeafKernel;
import dev.kith.internal.kernel.RowEncoding;
import dev.kith.internal.kernel.Simd;
import dev.kith.internal.metric.Distance;
import dev.kith.internal.metric.MetricTransform;
import dev.kith.internal.store.Rows;
import org.jspecify.annotations.Nullable;

/**
 * Rules out leaves by their points as floats. In more than a few dimensions, most leaves that a search reaches hold
 * nothing for it, and floats tell that at half the cost. Not thread-safe.
 */
final class LeafFilter {
    private static final int MIN_DIMENSIONS = 6;

    /** In more, the rounding of a sum could pass what {@code WIDENING} allows. */
    private static final int MAX_DIMENSIONS = 1024;

    /** Twice what rounding to float moves a point, for each unit of its distance from the origin. */
    private static final double ROUNDING = 0x1p-22;

    /** (d + 2 e)² is at most d² (1 + 2^-10) plus this times e², which spares a search a square root. */
    private static final double MARGIN_PER_SQUARE = 4 * 1025;

    private static final double UNDERFLOW = 1e-30;

    private final Rows floats;
    private final LeafKernel kernel;
    private final float[] query;
    private double margin;

    private LeafFilter(Rows floats) {
        this.floats = floats;
        this.kernel = LeafKernel.of(floats.data());
        this.query = new float[floats.dimensions()];
    }

    static boolean suits(MetricTransform space) {
        return space.between().equals(Distance.EUCLIDEAN)
                && space.dimensions() >= MIN_DIMENSIONS
                && space.dimensions() <= MAX_DIMENSIONS;
    }

    static @Nullable LeafFilter of(KdTree tree) {
        Rows block = tree.leaves().block();
        Rows floats =
                block.encoding() == RowEncoding.FLOAT ? block : tree.leaves().floats();
        return Simd.ENABLED && floats != null && suits(tree.space()) ? new LeafFilter(floats) : null;
    }

    /** What a squared distance in floats must allow for, beside {@code WIDENING}, at a query of this squared length. */
    static double margin(double square, double slack) {
        return 2 * MARGIN_PER_SQUARE * (ROUNDING * ROUNDING * square + slack * slack) + UNDERFLOW;
    }

    void bind(double[] place) {
        double square = 0;
        for (int axis = 0; axis < query.length; axis++) {
            query[axis] = (float) place[axis];
            square += place[axis] * place[axis];
        }
        margin = margin(square, 0);
    }

    /** Whether no point of a leaf is within a squared distance. */
    boolean rulesOut(int start, int size, double limit) {
        double widened = limit * WIDENING + margin;
        return widened < FAR
                && size <= ColumnKernel.POINTS
                && !kernel.reaches(floats.data(), start * floats.rowBytes(), size, query, (float) widened);
    }
}
