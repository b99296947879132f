package dev.kith.internal.graph;

import dev.kith.internal.codec.Quantizer;
import dev.kith.internal.codec.QuantizerTransform;
import dev.kith.internal.cost.CostModel;
import dev.kith.internal.exec.Workers;
import dev.kith.internal.kernel.DenseKernel;
import dev.kith.internal.linalg.HalfMatrix;
import dev.kith.internal.linalg.PackedMatrix;
import dev.kith.internal.linalg.RandomRotation;
import dev.kith.internal.metric.Distance;
import dev.kith.internal.metric.MetricTransform;
import dev.kith.internal.store.Rows;
import dev.kith.internal.store.Sections;
import org.jspecify.annotations.Nullable;

/**
 * Turns rows and queries into the rotated float points that a {@link QuantizedGraph} encodes. A node's <em>key</em> is
 * its squared distance from the query there. Under dot product it is minus twice its product with the query's direction.
 *
 * @param transform centres and scales, and leaves any projection to {@code axes}
 */
record GraphSpace(
        Distance distance,
        QuantizerTransform transform,
        @Nullable HalfMatrix axes,
        RandomRotation rotation) {
    /**
     * The dropped parts of near rows are nearly orthogonal, so this share of a row's dropped squared length adds to its
     * distance from any query.
     */
    private static final float TAIL_SHARE = 0.6f;

    /** In the units of points, whose coordinates are about 1. */
    private static final float MAX_BACKGROUND = 4;

    static GraphSpace of(Distance distance, QuantizerTransform transform, long seed) {
        PackedMatrix axes = transform.projection();
        return new GraphSpace(
                distance,
                unprojected(transform),
                axes == null ? null : HalfMatrix.of(axes),
                RandomRotation.of(axes == null ? transform.dimensions() : axes.width(), seed));
    }

    static QuantizerTransform unprojected(QuantizerTransform transform) {
        return new QuantizerTransform(transform.space(), transform.centre(), transform.scale(), null, 0);
    }

    /** Dot products allow a scale, but no centring. */
    static GraphSpace ofDot(Distance distance, Rows rows, double typicalLength, long seed) {
        double scale = Math.scalb(1.0, -Math.clamp(Math.getExponent(typicalLength), -1000, 1000));
        MetricTransform identity = MetricTransform.of(Distance.EUCLIDEAN, rows);
        return of(distance, new QuantizerTransform(identity, new double[rows.dimensions()], scale, null, 0), seed);
    }

    static GraphSpace open(Sections sections, Distance distance) {
        QuantizerTransform transform =
                QuantizerTransform.open(sections, distance instanceof Distance.Dot ? Distance.EUCLIDEAN : distance);
        HalfMatrix axes = sections.has("axes") ? new HalfMatrix(sections.ints("axes"), transform.dimensions()) : null;
        int dimensions = axes == null ? RandomRotation.padded(transform.dimensions()) : axes.width();
        return new GraphSpace(distance, transform, axes, new RandomRotation(dimensions, sections.floats("rotation")));
    }

    void save(Sections sections) {
        transform.save(sections);
        sections.put("rotation", rotation.signs());
        if (axes != null) {
            sections.put("axes", axes.pairs());
        }
    }

    int dimensions() {
        return rotation.dimensions();
    }

    boolean isDot() {
        return distance instanceof Distance.Dot;
    }

    /** The modelled time of placing a query. */
    double queryNanos() {
        return transform.queryNanos() + (axes == null ? 0 : CostModel.projection(axes.inner(), axes.width()));
    }

    /** The key that a row at a true distance from a query of some length would have without a projection. */
    double key(double trueDistance, double queryLength) {
        double scale = transform.scale();
        return switch (distance) {
            case Distance.Dot _ -> 2 * (trueDistance / queryLength) * scale;
            case Distance.Cosine _ -> 2 * trueDistance * scale * scale;
            default -> (trueDistance * scale) * (trueDistance * scale);
        };
    }

    /** The points of the nodes, where node n is the row {@code order[n]}. */
    NodePoints place(Rows rows, int[] order, Workers workers) {
        NodePoints points = NodePoints.allocate(order.length, dimensions());
        int stride = transform.layout().stride();
        Quantizer.encodeAll(rows, order, transform, workers, () -> {
            Mapper mapper = new Mapper(this);
            float[] stripes = new float[DenseKernel.STRIPES];
            return (scaled, index, node) -> {
                float[] point = mapper.map(scaled, index);
                points.write(node, point);
                if (axes != null) {
                    float whole =
                            DenseKernel.INSTANCE.dot(scaled, index * stride, scaled, index * stride, stride, stripes);
                    float kept = DenseKernel.INSTANCE.dot(point, 0, point, 0, point.length, stripes);
                    // Below this share, the difference is mostly the rounding of the axes.
                    points.tails()[node] = TAIL_SHARE * Math.max(0, whole - kept - whole / 256);
                }
            };
        });
        return points;
    }

    /** The point of a row of zeros, in the columns where that is near enough to the rows to cost them no precision. */
    private float[] background() {
        float[] background = new float[transform.dimensions()];
        for (int i = 0; i < background.length; i++) {
            float zero = (float) (-transform.centre()[i] * transform.scale());
            background[i] = Math.abs(zero) < MAX_BACKGROUND ? zero : 0;
        }
        return background;
    }

    /** Projects and rotates the points of the transform. Not thread-safe. */
    static final class Mapper {
        private final HalfMatrix.@Nullable Multiplier axes;
        private final int columns;
        private final int stride;
        private final RandomRotation.Rotator rotator;
        private final float[] point;

        Mapper(GraphSpace space) {
            axes = space.axes == null ? null : new HalfMatrix.Multiplier(space.axes, space.background());
            columns = space.transform.dimensions();
            stride = space.transform.layout().stride();
            rotator = new RandomRotation.Rotator(space.rotation);
            point = new float[space.dimensions()];
        }

        /** Returns an array that the next call reuses. */
        float[] map(float[] scaled, int index) {
            if (axes == null) {
                rotator.rotate(scaled, index * stride, columns, point);
            } else {
                axes.multiply(scaled, index * stride, point);
                rotator.rotate(point, 0, point.length, point);
            }
            return point;
        }
    }
}
