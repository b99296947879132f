package dev.kith.spark.internal.plan;

import dev.kith.Metric;
import java.io.Serializable;

/**
 * Places points in a space where a gap along the axes is a lower bound on their distance, so that planes can rule rows
 * out. The Minkowski family needs no change. Cosine and haversine grow with the straight line between unit vectors.
 *
 * @param power the exponent by which gaps along different axes add up
 */
record RegionGeometry(Kind kind, double power) implements Serializable {
    /** Nothing can be ruled out. */
    static final RegionGeometry NONE = new RegionGeometry(Kind.NONE, 1);

    /** Far above the rounding of any distance, and far too little to cost a visit. */
    private static final double MARGIN = 1e-9;

    private static final String MINKOWSKI = "minkowski:";
    private static final double METRES_PER_RADIAN =
            Metric.HAVERSINE.distance(new double[] {0, 0}, new double[] {0, 90}) / (Math.PI / 2);

    enum Kind {
        FLAT,
        DIRECTIONS,
        GLOBE,
        NONE
    }

    static RegionGeometry of(Metric metric) {
        String name = metric.toString();
        return switch (name) {
            case "euclidean" -> new RegionGeometry(Kind.FLAT, 2);
            case "manhattan" -> new RegionGeometry(Kind.FLAT, 1);
            case "chebyshev" -> new RegionGeometry(Kind.FLAT, Double.POSITIVE_INFINITY);
            case "cosine" -> new RegionGeometry(Kind.DIRECTIONS, 2);
            case "haversine" -> new RegionGeometry(Kind.GLOBE, 2);
            default ->
                name.startsWith(MINKOWSKI)
                        ? new RegionGeometry(Kind.FLAT, Double.parseDouble(name.substring(MINKOWSKI.length())))
                        : NONE;
        };
    }

    /** Where a point lies. The point may be overwritten. */
    double[] place(double[] point) {
        return switch (kind) {
            case FLAT, NONE -> point;
            case DIRECTIONS -> direction(point);
            case GLOBE -> {
                // StrictMath, so that a task that is run again on another machine sends its rows the same way.
                double latitude = Math.toRadians(point[0]);
                double longitude = Math.toRadians(point[1] % 360);
                double ring = StrictMath.cos(latitude);
                yield new double[] {
                    ring * StrictMath.cos(longitude), ring * StrictMath.sin(longitude), StrictMath.sin(latitude)
                };
            }
        };
    }

    /** A positive length that no two places exceed whose points are within a distance. */
    double reach(double distance) {
        double bound = Math.max(0, distance);
        return switch (kind) {
            case FLAT -> bound * (1 + MARGIN) + Double.MIN_NORMAL;
            case DIRECTIONS -> Math.sqrt(2 * (bound + MARGIN));
            case GLOBE -> bound / METRES_PER_RADIAN + MARGIN;
            case NONE -> Double.POSITIVE_INFINITY;
        };
    }

    /** The share of a reach that a gap along one axis uses up. Shares that sum to more than 1 are out of reach. */
    double share(double gap, double reach) {
        if (gap > reach) {
            return Double.POSITIVE_INFINITY;
        }
        return Double.isInfinite(power) || Double.isInfinite(reach) ? 0 : Math.pow(gap / reach, power);
    }

    /** A zero vector stays at the origin: 1 from every unit vector, and so within the reach of its distance, 1. */
    private static double[] direction(double[] point) {
        double largest = 0;
        for (double value : point) {
            largest = Math.max(largest, Math.abs(value));
        }
        if (largest == 0) {
            return point;
        }
        double squares = 0;
        for (int i = 0; i < point.length; i++) {
            point[i] /= largest;
            squares += point[i] * point[i];
        }
        double scale = 1 / Math.sqrt(squares);
        for (int i = 0; i < point.length; i++) {
            point[i] *= scale;
        }
        return point;
    }
}
