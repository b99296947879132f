package dev.kith.internal.codec;

import dev.kith.internal.cost.CostModel;
import dev.kith.internal.engine.BuildContext;
import dev.kith.internal.exec.Workers;
import dev.kith.internal.jit.KernelWarmup;
import dev.kith.internal.linalg.PackedMatrix;
import dev.kith.internal.linalg.Sampling;
import dev.kith.internal.metric.Distance;
import dev.kith.internal.metric.MetricTransform;
import dev.kith.internal.store.Rows;
import dev.kith.internal.store.Sections;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Turns rows and queries into float <em>points</em> under Euclidean distance. It places them in their {@link MetricTransform},
 * centres them and scales them to about 1, so that floats lose nothing to offsets or units, and may project them.
 * No step stretches a distance, so distances between points are lower bounds of the scaled ones between places.
 *
 * @param spill for each neighbour, about how many other rows the projection ranks among the neighbours
 */
public record QuantizerTransform(
        MetricTransform space,
        double[] centre,
        double scale,
        @Nullable PackedMatrix projection,
        double spill) {
    /** Beyond this, the squared distance between two codes could overflow. */
    public static final int MAX_DIMENSIONS = 16_384;

    private static final int CENTRE_SAMPLE = 63;

    private static final int MIN_CENTRE_SAMPLE = 3;
    private static final int ROWS_PER_QUICK_SAMPLE = 128;

    /** Fits a transform to the rows, with a projection if that pays for this way of reading them. */
    public static QuantizerTransform fit(Rows rows, BuildContext context, ScanProfile profile) {
        return fitCentre(rows, context).fitProjection(rows, context, profile);
    }

    /** The first half of {@link #fit}. */
    public static QuantizerTransform fitCentre(Rows rows, BuildContext context) {
        KernelWarmup.await(rows, context);
        return centred(rows, MetricTransform.of(context.distance(), rows), CENTRE_SAMPLE, context.seed());
    }

    /** The second half. */
    public QuantizerTransform fitProjection(Rows rows, BuildContext context, ScanProfile profile) {
        PcaProjection best = profile.rows() == 0
                ? null
                : PcaProjection.choose(PointSource.computed(rows, this), dimensions(), profile, context);
        return best == null ? this : projected(best.axes(), best.spill());
    }

    /** A transform that is cheap enough to fit for one batch. */
    public static QuantizerTransform quick(Rows rows, Distance distance) {
        int sample = Math.clamp(rows.size() / ROWS_PER_QUICK_SAMPLE, MIN_CENTRE_SAMPLE, CENTRE_SAMPLE);
        return centred(rows, MetricTransform.of(distance, rows), sample, 0);
    }

    /** This transform followed by a projection. */
    public QuantizerTransform projected(PackedMatrix axes, double spill) {
        return new QuantizerTransform(space, centre, scale, axes, spill);
    }

    /** Takes medians, so that a wild row costs the others no precision. */
    private static QuantizerTransform centred(Rows rows, MetricTransform space, int sample, long seed) {
        double[][] places = Arrays.stream(Sampling.stratified(rows.size(), sample, seed))
                .mapToObj(row -> space.placeRow(rows.row(row), new double[space.dimensions()]))
                .toArray(double[][]::new);
        double[] centre = new double[space.dimensions()];
        double[] column = new double[places.length];
        double[] extents = new double[places.length];
        for (int axis = 0; axis < centre.length; axis++) {
            for (int i = 0; i < places.length; i++) {
                column[i] = places[i][axis];
            }
            Arrays.sort(column);
            centre[axis] = column[column.length / 2];
            for (int i = 0; i < places.length; i++) {
                extents[i] = Math.max(extents[i], Math.abs(places[i][axis] - centre[axis]));
            }
        }
        double[] spread =
                Arrays.stream(extents).filter(extent -> extent > 0).sorted().toArray();
        int exponent = spread.length == 0 ? 0 : Math.getExponent(spread[spread.length / 2]);
        return new QuantizerTransform(space, centre, Math.scalb(1.0, -Math.clamp(exponent, -1000, 1000)), null, 0);
    }

    public static QuantizerTransform open(Sections sections, Distance distance) {
        MetricTransform space = MetricTransform.open(sections, distance);
        PackedMatrix projection =
                sections.has("projection") ? new PackedMatrix(sections.floats("projection"), space.dimensions()) : null;
        return new QuantizerTransform(
                space,
                sections.doubles("centre"),
                sections.doubles("scale")[0],
                projection,
                sections.doubles("spill")[0]);
    }

    public void save(Sections sections) {
        space.save(sections);
        sections.put("centre", centre).put("scale", new double[] {scale}).put("spill", new double[] {spill});
        if (projection != null) {
            sections.put("projection", projection.panels());
        }
    }

    /** The dimension of a point. */
    public int dimensions() {
        return projection == null ? space.dimensions() : Math.min(space.dimensions(), projection.width());
    }

    /** The modelled time of transforming a query, with all else that each query costs once. */
    public double queryNanos() {
        int columns = space.dimensions();
        return CostModel.query(columns) + (projection == null ? 0 : CostModel.projection(columns, dimensions()));
    }

    public CodeLayout layout() {
        return CodeLayout.of(dimensions());
    }

    /** The points of the listed rows. */
    public float[] points(Rows rows, int[] list, Workers workers) {
        return PointSource.computed(rows, this).select(list, workers);
    }
}
