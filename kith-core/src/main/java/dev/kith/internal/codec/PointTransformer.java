package dev.kith.internal.codec;

import dev.kith.internal.kernel.DenseKernel;
import dev.kith.internal.linalg.PackedMatrix;
import dev.kith.internal.linalg.Points;
import dev.kith.internal.store.Rows;
import org.jspecify.annotations.Nullable;

/** Applies a {@link QuantizerTransform} to a few places at a time. Not thread-safe. */
public final class PointTransformer {
    /** Clamping to this keeps squares finite, and cannot stretch a distance. */
    public static final float LARGEST = 1e14f;

    private static final double FLOAT_ROUNDING = 0x1p-23;

    /** Below this, squares of floats underflow. */
    private static final double UNDERFLOW = 1e-15;

    private final QuantizerTransform transform;
    private final @Nullable PackedMatrix projection;
    private final CodeLayout layout;
    private final double[] row;
    private final double[] place;
    private final double[] centred;
    private final float[] scaled;
    private final float[] stripes = new float[DenseKernel.STRIPES];
    private final int stride;
    private final double rounding;
    private float[] unprojected = new float[0];
    private float[] projected = new float[0];
    private float[] points = new float[0];
    private int capacity;
    private int count;
    private float lastSquare;

    public PointTransformer(QuantizerTransform transform) {
        int dimensions = transform.space().dimensions();
        this.transform = transform;
        this.projection = transform.projection();
        this.layout = transform.layout();
        this.row = new double[transform.space().columns()];
        this.place = new double[dimensions];
        this.centred = new double[dimensions];
        this.scaled = new float[dimensions];
        this.stride = projection == null ? layout.stride() : dimensions;
        // Each projected coordinate is a sum with a rounding for each term.
        this.rounding = FLOAT_ROUNDING * (projection == null ? 2 : 2 + dimensions * Math.sqrt(projection.width()));
    }

    /** The points of some of the listed rows, in an array that the next call reuses. */
    public float[] rows(Rows rows, int[] list, int from, int to) {
        start(to - from);
        for (int i = from; i < to; i++) {
            add(transform.space().placeRow(rows.read(list[i], row), place));
        }
        return finish();
    }

    /** Makes room for some places. */
    public void start(int places) {
        if (capacity < places) {
            capacity = places;
            points = layout.newPoints(places);
            unprojected = projection == null ? points : new float[places * stride];
            projected = new float[projection == null ? 0 : places * projection.width()];
        }
        count = 0;
    }

    /** How far a place is from the centre, in the units of points. */
    public double length(double[] place) {
        double[] centre = transform.centre();
        for (int i = 0; i < centred.length; i++) {
            centred[i] = (place[i] - centre[i]) * transform.scale();
        }
        return Math.sqrt(Points.squaredLength(centred));
    }

    public void add(double[] place) {
        add(place, 1);
    }

    /** Adds a place, moved to a share of its distance from the centre. */
    public void add(double[] place, double share) {
        double[] centre = transform.centre();
        double scale = share * transform.scale();
        for (int i = 0; i < scaled.length; i++) {
            scaled[i] = (float) ((place[i] - centre[i]) * scale);
        }
        lastSquare = DenseKernel.INSTANCE.dot(scaled, 0, scaled, 0, scaled.length, stripes);
        if (!(lastSquare < LARGEST * LARGEST)) {
            for (int i = 0; i < scaled.length; i++) {
                scaled[i] = Math.clamp(scaled[i], -LARGEST, LARGEST);
            }
            lastSquare = DenseKernel.INSTANCE.dot(scaled, 0, scaled, 0, scaled.length, stripes);
        }
        System.arraycopy(scaled, 0, unprojected, count++ * stride, scaled.length);
    }

    /** The points of the places that were added, {@link CodeLayout#stride} apart. */
    public float[] finish() {
        if (projection != null) {
            projection.multiply(unprojected, stride, count, projected, projection.width());
            for (int i = 0; i < count; i++) {
                System.arraycopy(projected, i * projection.width(), points, i * layout.stride(), layout.stride());
            }
        }
        return points;
    }

    /** The most that rounding adds to the distance from the point that was added last to a point near it. */
    public double slack() {
        return rounding * Math.sqrt(lastSquare) + UNDERFLOW;
    }

    /** Turns a distance between places into one between points that, with the slack, is never too short. */
    public double stretch() {
        // The axes of a projection are orthonormal only to within rounding.
        return transform.scale() * (1 + rounding + (projection == null ? 0 : 1e-3));
    }
}
