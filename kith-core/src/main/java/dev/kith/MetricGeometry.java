package dev.kith;

import dev.kith.internal.kernel.Reduction;
import dev.kith.internal.linalg.Points;
import dev.kith.internal.metric.Distance;
import dev.kith.internal.metric.UnitSphere;
import java.io.Serializable;

/**
 * A metric as a Minkowski distance between <em>places</em>, which ranks neighbours alike. Programs that cut space with
 * planes, or split a distance among columns, work on places.
 *
 * {@snippet :
 * MetricGeometry geometry = Metric.COSINE.geometry();
 * double[] place = geometry.place(new double[] {3, 4}); // 0.6, 0.8
 * double reach = geometry.reach(0.02); // rows within 0.02 have places within 0.2
 * }
 *
 * @param kind how points are placed
 * @param power the exponent of the Minkowski distance between places; infinite for Chebyshev
 */
public record MetricGeometry(Kind kind, double power) implements Serializable {
    /** The geometry of a metric whose gaps along the axes say nothing about distances. */
    public static final MetricGeometry NONE = new MetricGeometry(Kind.NONE, 1);

    /** Far above the rounding error of any distance, and too small to cost a visit. */
    private static final double MARGIN = 1e-9;

    /** How points are placed. */
    public enum Kind {
        /** Each point is its own place: the Minkowski family. */
        FLAT,
        /** Points are scaled to length 1: cosine. A zero vector stays at the origin. */
        DIRECTIONS,
        /** Latitude and longitude become a unit vector in three dimensions: haversine. */
        GLOBE,
        /** There are no places: all other metrics. */
        NONE
    }

    static MetricGeometry of(Distance distance) {
        return switch (distance) {
            case Distance.Norm(String _, Reduction reduction) ->
                switch (reduction.term()) {
                    case UNEQUAL -> NONE;
                    case LARGEST -> new MetricGeometry(Kind.FLAT, Double.POSITIVE_INFINITY);
                    default -> new MetricGeometry(Kind.FLAT, reduction.power());
                };
            case Distance.Cosine _ -> new MetricGeometry(Kind.DIRECTIONS, 2);
            case Distance.Haversine _ -> new MetricGeometry(Kind.GLOBE, 2);
            default -> NONE;
        };
    }

    /**
     * The place of a point. Every machine gives the same bits.
     *
     * @param point a point, which may be overwritten and returned
     */
    public double[] place(double[] point) {
        if (kind == Kind.DIRECTIONS) {
            Points.direction(point, point);
        }
        return kind == Kind.GLOBE ? UnitSphere.fromDegrees(point, new double[3]) : point;
    }

    /** The metric between places. */
    public Metric between() {
        return Metric.minkowski(power);
    }

    /**
     * The distance between the places of two points, or infinity if there are no places.
     *
     * @param distance the distance between the points
     */
    public double separation(double distance) {
        return switch (kind) {
            case FLAT -> distance;
            case DIRECTIONS -> UnitSphere.chordOfCosineDistance(distance);
            case GLOBE -> UnitSphere.chordOfMetres(distance);
            case NONE -> Double.POSITIVE_INFINITY;
        };
    }

    /**
     * A positive length that the computed {@link #separation} of two points cannot exceed, whatever the rounding.
     *
     * @param distance the most that the points are apart
     */
    public double reach(double distance) {
        double bound = Math.max(0, distance);
        return switch (kind) {
            case FLAT, NONE -> separation(bound) * (1 + MARGIN) + Double.MIN_NORMAL;
            case DIRECTIONS -> separation(bound + MARGIN);
            case GLOBE -> separation(bound) + MARGIN;
        };
    }

    /**
     * What one axis adds to the distance between places, before the root. With gaps given as shares of a distance,
     * terms that sum to more than 1 exceed it. Under Chebyshev the term is 0 below 1, and infinite above.
     *
     * @param gap the size of the gap along the axis
     */
    public double term(double gap) {
        return power == 2 ? gap * gap : power == 1 || gap == 1 ? gap : Math.pow(gap, power);
    }
}
