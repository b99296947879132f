package dev.kith.learn.diagnose;

import dev.kith.Neighbors;
import java.util.List;

/**
 * How many numbers it takes to move about in the data, however many columns hold them. In m dimensions the rows within
 * a distance r grow as r to the power m, so the ratios of a row's neighbour distances reveal m. Both estimates run low
 * above about 10 dimensions, and neither exceeds the columns that vary.
 *
 * @param maximumLikelihood from 10 neighbours (Levina and Bickel, 2004), pooled over rows before it is inverted
 * @param twoNearest TwoNN, from the two nearest neighbours (Facco and others, 2017), which is more easily swayed by noise
 */
public record IntrinsicDimension(double maximumLikelihood, double twoNearest) {
    static final int NEIGHBORS = 10;

    static IntrinsicDimension measure(List<Neighbors> neighbors, int varyingColumns) {
        return new IntrinsicDimension(
                Math.min(varyingColumns, estimate(neighbors, NEIGHBORS)),
                Math.min(varyingColumns, estimate(neighbors, 2)));
    }

    /** The logarithms of the k-th distance over the nearer ones are exponential, with the dimension as their rate. */
    private static double estimate(List<Neighbors> neighbors, int k) {
        double logs = 0;
        long count = 0;
        for (Neighbors near : neighbors) {
            int last = Math.min(k, near.size()) - 1;
            for (int rank = 0; rank < last; rank++) {
                logs += Math.log(near.distance(last) / near.distance(rank));
                count++;
            }
        }
        return count / logs;
    }
}
