package dev.kith.internal.lists;

/**
 * Decides by distance which lists a query probes. A neighbour at distance d can lie in a list whose centroid's squared
 * distance exceeds the nearest one's by about d times the list's radius. So a list is probed if that <em>excess</em> is
 * within the effort's threshold times that product, with d the distance to the k-th candidate so far. A query whose
 * neighbours are far, removed or filtered out thus probes more lists by itself, and one with near neighbours fewer.
 *
 * <p>The two shares were chosen so that one threshold gives the same recall, or more, on queries that are shorter or
 * longer than the rows, or whose nearest rows are excluded.
 *
 * @param radii for each list, the root of the mean squared distance of its rows from its centroid
 * @param thresholds for each effort from 1 on, the threshold at which sample rows probe that many lists on average
 */
public record ProbeRule(float[] radii, float[] thresholds) {
    /** The rows of a wide list lie farther away than its centroid suggests, by this share of its squared radius. */
    private static final float SPREAD_SHARE = 0.3f;

    /**
     * Where the k-th candidate is farther than the nearest centroid, the gap is allowed for too: a small one less this
     * share, and a large one nearly in full.
     */
    private static final float OVERSHOOT_DISCOUNT = 0.45f;

    private static final float MAX_CENTRALITY = 1.6f;

    /** The rule that probes every list which it is shown. */
    static ProbeRule always(float[] radii) {
        return new ProbeRule(radii, new float[0]);
    }

    float threshold(int effort) {
        return effort >= thresholds.length ? Float.POSITIVE_INFINITY : thresholds[effort - 1];
    }

    /**
     * What a query's threshold is multiplied by. One that is nearer to the centre of all rows than to any centroid lies
     * where lists from all sides meet.
     */
    static float centrality(float pointSquare, float nearest) {
        return nearest > pointSquare ? Math.min(MAX_CENTRALITY, (float) Math.sqrt(nearest / pointSquare)) : 1;
    }

    /** A list's excess, given the squared distances to its centroid and to the nearest. */
    float excess(int list, float square, float nearest) {
        return square + SPREAD_SHARE * radii[list] * radii[list] - nearest;
    }

    /**
     * The least threshold at which a list is probed.
     *
     * @param limit the squared distance to the k-th candidate
     */
    float need(int list, float excess, float nearest, float limit) {
        float overshoot = limit > nearest ? (limit - nearest) * (1 - OVERSHOOT_DISCOUNT * nearest / limit) : 0;
        if (excess <= overshoot || limit == Float.POSITIVE_INFINITY) {
            return 0;
        }
        return (excess - overshoot) / ((float) Math.sqrt(limit) * radii[list] + Float.MIN_NORMAL);
    }
}
