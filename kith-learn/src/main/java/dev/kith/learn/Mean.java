package dev.kith.learn;

import dev.kith.Neighbors;
import dev.kith.learn.internal.vote.NeighborWeights;
import dev.kith.learn.internal.vote.RunningMean;

/**
 * The weighted mean of the neighbours' targets. Both numbers are NaN if no neighbour has any weight.
 *
 * @param value the mean, which is the prediction
 * @param spread the weighted standard deviation of the targets around it
 */
public record Mean(double value, double spread) {
    /** Averages the targets, where {@code targets[rank]} is that of the neighbour at that rank. */
    public static Mean of(Neighbors near, double[] targets, Weighting weighting) {
        NeighborWeights.checkCount(near, targets.length, "targets");
        return of(targets, NeighborWeights.weigh(near, weighting, _ -> 1));
    }

    /** Averages the targets, with each neighbour's weight multiplied by its own {@code rowWeights[rank]}. */
    public static Mean of(Neighbors near, double[] targets, Weighting weighting, double[] rowWeights) {
        NeighborWeights.checkCount(near, targets.length, "targets");
        NeighborWeights.checkCount(near, rowWeights.length, "weights");
        return of(targets, NeighborWeights.weigh(near, weighting, rank -> rowWeights[rank]));
    }

    private static Mean of(double[] targets, double[] weights) {
        RunningMean mean = new RunningMean();
        for (int rank = 0; rank < targets.length; rank++) {
            mean.add(targets[rank], weights[rank]);
        }
        RunningMean variance = new RunningMean();
        for (int rank = 0; rank < targets.length; rank++) {
            double gap = targets[rank] - mean.value();
            variance.add(gap * gap, weights[rank]);
        }
        return new Mean(mean.value(), Math.sqrt(Math.max(0, variance.value())));
    }

    /** Whether there is no prediction. */
    public boolean isEmpty() {
        return Double.isNaN(value);
    }
}
