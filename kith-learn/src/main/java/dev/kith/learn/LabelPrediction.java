package dev.kith.learn;

import dev.kith.learn.internal.train.Explanation;
import dev.kith.learn.internal.vote.ClassEstimator;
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
    private final Explanation explanation;
    private final Labels<L> labels;
    private final Vote vote;

    LabelPrediction(Explanation explanation, Labels<L> labels) {
        ClassEstimator estimator = (ClassEstimator) explanation.estimator();
        this.explanation = explanation;
        this.labels = labels;
        this.vote = new Vote(
                estimator.shares(), estimator.winner(), labels.classes().size());
    }

    /**
     * The class that won the vote.
     *
     * @throws java.util.NoSuchElementException if the prediction is empty
     */
    public L label() {
        return labels.classes().get(vote.winner());
    }

    /** Each class's probability, in the order of {@link Classifier#classes}. */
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
        return explanation.evidence(
                row -> labels.classes().get(labels.code(row)), labels.classes().size());
    }

    @Override
    public String toString() {
        return (isEmpty() ? "no prediction" : label()) + " from " + neighbors();
    }
}
