package dev.kith.learn;

import dev.kith.Neighbors;
import java.util.Arrays;
import java.util.NoSuchElementException;
import java.util.Objects;

/**
 * The outcome of a vote among neighbours, whose classes are numbered from 0. A tie goes to the tied class with the
 * nearest member, so renumbering the classes changes nothing.
 */
public final class Vote {
    private final Tally tally;
    private final int classCount;

    Vote(int[] classes, int classCount, double[] weights) {
        this.tally = new Tally(classCount);
        this.classCount = classCount;
        for (int rank = 0; rank < classes.length; rank++) {
            tally.add(Objects.checkIndex(classes[rank], classCount), weights[rank]);
        }
    }

    /** Counts the vote, where {@code classes[rank]} is the class of the neighbour at that rank. */
    public static Vote of(Neighbors near, int[] classes, int classCount, Weighting weighting) {
        Ballots.checkCount(near, classes.length, "classes");
        return new Vote(classes, classCount, Ballots.weigh(near, weighting, _ -> 1));
    }

    /** Counts the vote, with each neighbour's weight multiplied by its own {@code rowWeights[rank]}. */
    public static Vote of(Neighbors near, int[] classes, int classCount, Weighting weighting, double[] rowWeights) {
        Ballots.checkCount(near, classes.length, "classes");
        Ballots.checkCount(near, rowWeights.length, "weights");
        return new Vote(classes, classCount, Ballots.weigh(near, weighting, rank -> rowWeights[rank]));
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
            throw new NoSuchElementException(Ballots.NO_PREDICTION);
        }
        return tally.leader();
    }

    /** A class's share of the weight. It is 0 for every class if the vote is empty. */
    public double probability(int label) {
        return tally.share(Objects.checkIndex(label, classCount));
    }

    /** Every class's share of the weight. */
    public double[] probabilities() {
        double[] shares = new double[classCount];
        Arrays.setAll(shares, tally::share);
        return shares;
    }
}
