package dev.kith.internal.flat;

import dev.kith.internal.codec.FarQuery;
import dev.kith.internal.codec.PointTransformer;
import dev.kith.internal.codec.QuantizerTransform;
import dev.kith.internal.kernel.RowEncoding;
import dev.kith.internal.metric.MetricTransform;
import org.jspecify.annotations.Nullable;

/** A query of an exact scan, and the link between true distances from it and distances between points. */
final class QueryReach {
    final double[] query;

    private final MetricTransform.Probe probe;
    private final double scale;
    private final double extent;
    private @Nullable FarQuery far;
    private double stretch;
    private double slack;

    /** @param extent no point is longer than this; infinity if that is not known */
    QueryReach(QuantizerTransform transform, double extent) {
        this.query = new double[transform.space().columns()];
        this.probe = new MetricTransform.Probe(transform.space(), RowEncoding.DOUBLE);
        this.scale = transform.scale();
        this.extent = extent;
    }

    /** Starts on what {@link #query} holds, and adds it to the transformer. */
    void start(PointTransformer transformer) {
        double[] place = probe.bind(query);
        far = extent == Double.POSITIVE_INFINITY ? null : FarQuery.of(transformer.length(place), extent);
        transformer.add(place, far == null ? 1 : far.share());
        stretch = transformer.stretch();
        slack = transformer.slack();
    }

    /** The farthest that a row's point can be if the row is within a true distance. */
    double of(double bound) {
        double between = Math.max(0, probe.reach(bound));
        return slack + (far == null ? between * stretch : far.reach(between * scale, query.length) * (stretch / scale));
    }

    /** The largest estimate of a square that can matter, given a reach and how far the estimate's root can be too long. */
    static float limit(double reach, double error) {
        double square = (reach + error) * (reach + error) * (1 + 0x1p-20);
        return square < Float.MAX_VALUE ? (float) square : Float.MAX_VALUE;
    }
}
