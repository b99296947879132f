package dev.kith.internal.metric;

/** The unit sphere, on which cosine and haversine rank points as the straight chord between them does. */
public final class UnitSphere {
    /** The mean radius of the WGS 84 ellipsoid, in metres. */
    static final double EARTH_RADIUS = 6_371_008.8;

    private UnitSphere() {}

    /** Writes the unit vector of (latitude, longitude) in degrees. Every machine gives the same bits. */
    public static double[] fromDegrees(double[] point, double[] place) {
        double latitude = Math.toRadians(point[0]);
        double longitude = Math.toRadians(wrap(point[1]));
        double circle = StrictMath.cos(latitude);
        place[0] = circle * StrictMath.cos(longitude);
        place[1] = circle * StrictMath.sin(longitude);
        place[2] = StrictMath.sin(latitude);
        return place;
    }

    /** The chord between the unit vectors of two places that are so many metres apart. */
    public static double chordOfMetres(double metres) {
        return 2 * Math.sin(Math.clamp(metres / EARTH_RADIUS, 0, Math.PI) / 2);
    }

    /** The chord between two unit vectors at this cosine distance. */
    public static double chordOfCosineDistance(double distance) {
        return Math.sqrt(Math.max(0, 2 * distance));
    }

    /** The same longitude between -180 and 180, without rounding. */
    static double wrap(double longitude) {
        return Math.abs(longitude) <= 180 ? longitude : Math.IEEEremainder(longitude, 360);
    }
}
