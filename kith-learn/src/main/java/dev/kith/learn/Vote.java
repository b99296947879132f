package dev.kith.learn;

import dev.kith.Neighbors;
import dev.kith.learn.internal.vote.NeighborWeights;
import dev.kith.learn.internal.vote.VoteCounter;
import java.util.Arrays;
import java.util.NoSuchElementException;
import java.util.Objects;

/**
 * The outcome of a vote among neighbours, whose classes are numbered from 0. A tie goes to the tied class with the
 * nearest member, so renumbering the classes changes nothing.
 */
public final class Vote {
    /** The neighbours' classes in order. The tally numbers a class by its place here, so its size is that of k. */
    private final int[] voters;

    private final VoteCounter tally;
    private final int classCount;

    Vote(int[] classes, int classCount, double[] weights) {
        this.voters = classes.clone();
        Arrays.sort(voters);
        this.tally = new VoteCounter(voters.length);
        this.classCount = classCount;
        for (int rank = 0; rank < classes.length; rank++) {
            tally.add(place(classes[rank]), weights[rank]);
        }
    }

    /** Counts the vote, where {@code classes[rank]} is the class of the neighbour at that rank. */
    public static Vote of(Neighbors near, int[] classes, int classCount, Weighting weighting) {
        NeighborWeights.checkCount(near, classes.length, "classes");
        return new Vote(classes, classCount, NeighborWeights.weigh(near, weighting, _ -> 1));
    }

    /** Counts the vote, with each neighbour's weight multiplied by its own {@code rowWeights[rank]}. */
    public static Vote of(Neighbors near, int[] classes, int classCount, Weighting weighting, double[] rowWeights) {
        NeighborWeights.checkCount(near, classes.length, "classes");
        NeighborWeights.checkCount(near, rowWeights.length, "weights");
        return new Vote(classes, classCount, NeighborWeights.weigh(near, weighting, rank -> rowWeights[rank]));
    }

    /** Whether there is no outcome, because no neighbour has any weight. */
    public boolean isEmpty() {
        return tally.isEmpty();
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
        return voters[tally.leader()];
    }

    /** A class's share of the weight. It is 0 for every class if the vote is empty. */
    public double probability(int label) {
        int place = place(label);
        return place < 0 ? 0 : tally.share(place);
    }

    /** Every class's share of the weight. */
    public double[] probabilities() {
        double[] shares = new double[classCount];
        for (int label : voters) {
            shares[label] = probability(label);
        }
        return shares;
    }

    private int place(int label) {
        return Arrays.binarySearch(voters, Objects.checkIndex(label, classCount));
    }
}
