package dev.kith.learn;

import dev.kith.Neighbors;
import dev.kith.learn.internal.vote.NeighborWeights;
import dev.kith.learn.internal.vote.Neighborhood;
import dev.kith.learn.internal.vote.VoteCounter;
import java.util.NoSuchElementException;
import java.util.Objects;

/**
 * The outcome of a vote among neighbours, whose classes are numbered from 0. A tie goes to the tied class with the
 * nearest member, and if those are equally near, to the lowest.
 */
public final class Vote {
    private final VoteCounter shares;
    private final int winner;
    private final int classCount;

    Vote(VoteCounter shares, int winner, int classCount) {
        this.shares = shares;
        this.winner = winner;
        this.classCount = classCount;
    }

    /** Counts the vote, where {@code classes[rank]} is the class of the neighbour at that rank. */
    public static Vote of(Neighbors near, int[] classes, int classCount, Weighting weighting) {
        return count(near, classes, classCount, NeighborWeights.weigh(near, weighting, _ -> 1));
    }

    /** Counts the vote, with each neighbour's weight multiplied by its own {@code rowWeights[rank]}. */
    public static Vote of(Neighbors near, int[] classes, int classCount, Weighting weighting, double[] rowWeights) {
        NeighborWeights.checkCount(near, rowWeights.length, "weights");
        return count(near, classes, classCount, NeighborWeights.weigh(near, weighting, rank -> rowWeights[rank]));
    }

    /** Whether there is no outcome, because no neighbour has any weight. */
    public boolean isEmpty() {
        return shares.isEmpty();
    }

    /**
     * The class that won.
     *
     * @throws NoSuchElementException if the vote is empty
     */
    public int winner() {
        if (isEmpty()) {
            throw new NoSuchElementException(NeighborWeights.NO_PREDICTION);
        }
        return winner;
    }

    /** A class's share of the weight. It is 0 for every class if the vote is empty. */
    public double probability(int label) {
        return shares.share(Objects.checkIndex(label, classCount));
    }

    /** Every class's share of the weight. */
    public double[] probabilities() {
        double[] all = new double[classCount];
        for (int place = 0; place < shares.size(); place++) {
            all[shares.labelAt(place)] = shares.shareAt(place);
        }
        return all;
    }

    private static Vote count(Neighbors near, int[] classes, int classCount, double[] weights) {
        NeighborWeights.checkCount(near, classes.length, "classes");
        Neighborhood tiers = new Neighborhood().load(near, _ -> 1, true);
        VoteCounter counter = new VoteCounter();
        for (int rank = 0; rank < classes.length; rank++) {
            counter.add(Objects.checkIndex(classes[rank], classCount), weights[rank], tiers.tier(rank));
        }
        return new Vote(counter, counter.leader(), classCount);
    }
}
