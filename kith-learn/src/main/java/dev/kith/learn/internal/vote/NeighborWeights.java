package dev.kith.learn.internal.vote;

import dev.kith.Neighbors;
import dev.kith.learn.Weighting;
import java.util.function.IntToDoubleFunction;

/** Turns a neighbourhood into the weight of each neighbour. */
public final class NeighborWeights {
    public static final String NO_PREDICTION =
            "there is no prediction, because the row has no neighbour with any weight";

    private NeighborWeights() {}

    /** The weights by rank: that of the distance, times that of the row itself. */
    public static double[] weigh(Neighbors near, Weighting weighting, IntToDoubleFunction rowWeightOfRank) {
        double[] weights = new double[near.size()];
        double nearest = Double.NaN;
        for (int rank = 0; rank < weights.length; rank++) {
            double rowWeight = rowWeightOfRank.applyAsDouble(rank);
            if (!Weighting.isWeight(rowWeight)) {
                throw new IllegalArgumentException(
                        "id " + near.id(rank) + " has the weight " + rowWeight + ", not a finite one of at least 0");
            }
            // A weightless row at distance 0 must not silence the others.
            if (rowWeight > 0) {
                nearest = Double.isNaN(nearest) ? near.distance(rank) : nearest;
                weights[rank] = rowWeight * weighting.weight(near.distance(rank), nearest);
            }
        }
        return weights;
    }

    public static void checkCount(Neighbors near, int count, String noun) {
        if (count != near.size()) {
            throw new IllegalArgumentException("there are " + near.size() + " neighbours but " + count + " " + noun);
        }
    }
}
