package dev.kith.learn;

import dev.kith.learn.internal.vote.Neighborhood;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * What a {@link Classifier} says about one row.
 *
 * @param <L> the type of a label
 */
public final class LabelPrediction<L> implements Prediction {
    private final Neighborhood neighborhood;
    private final Labels<L> labels;
    private final Vote vote;

    LabelPrediction(Neighborhood neighborhood, Labels<L> labels) {
        this.neighborhood = neighborhood;
        this.labels = labels;
        int[] classes = new int[neighborhood.rows().length];
        Arrays.setAll(classes, rank -> labels.code(neighborhood.rows()[rank]));
        this.vote = new Vote(classes, labels.classes().size(), neighborhood.weights());
    }

    /**
     * The class that won the vote.
     *
     * @throws java.util.NoSuchElementException if the prediction is empty
     */
    public L label() {
        return labels.classes().get(vote.winner());
    }

    /** Each class's share of the vote, in the order of {@link Classifier#classes}. */
    public Map<L, Double> probabilities() {
        Map<L, Double> shares = new LinkedHashMap<>();
        labels.classes().forEach(label -> shares.put(label, vote.probability(shares.size())));
        return Collections.unmodifiableMap(shares);
    }

    /** The vote, in which a class is its place in {@link Classifier#classes}. */
    public Vote vote() {
        return vote;
    }

    @Override
    public boolean isEmpty() {
        return vote.isEmpty();
    }

    @Override
    public List<Evidence<L>> neighbors() {
        return neighborhood.evidence(row -> labels.classes().get(labels.code(row)));
    }

    @Override
    public String toString() {
        return (isEmpty() ? "no prediction" : label()) + " from " + neighbors();
    }
}
