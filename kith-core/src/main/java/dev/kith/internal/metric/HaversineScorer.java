package dev.kith.internal.metric;

import static dev.kith.internal.metric.UnitSphere.wrap;

import dev.kith.internal.store.Rows;

/** Great-circle distance. It uses {@link StrictMath}, so that every machine gives the same metres. */
final class HaversineScorer extends Scorer {
    private double queryCosine;

    HaversineScorer(Rows rows) {
        super(rows);
    }

    @Override
    public void bind(double[] query) {
        super.bind(query);
        queryCosine = cosine(query[0]);
    }

    @Override
    public void score(int[] list, int count, double[] distances) {
        for (int i = 0; i < count; i++) {
            double latitude = rows.get(list[i], 0);
            double north = halfSine(latitude - query[0]);
            double east = halfSine(wrap(wrap(rows.get(list[i], 1)) - wrap(query[1])));
            double haversine = north * north + cosine(latitude) * queryCosine * east * east;
            distances[i] = 2 * UnitSphere.EARTH_RADIUS * StrictMath.asin(Math.min(1, Math.sqrt(haversine)));
        }
    }

    private static double halfSine(double degrees) {
        return StrictMath.sin(Math.toRadians(degrees / 2));
    }

    /** Exactly 0 at the poles, where all longitudes are one place. */
    private static double cosine(double latitude) {
        return StrictMath.sin(Math.toRadians(90 - Math.abs(latitude)));
    }
}
