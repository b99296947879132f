package dev.kith.learn;

import dev.kith.learn.internal.train.Explanation;
import dev.kith.learn.internal.vote.NeighborWeights;
import dev.kith.learn.internal.vote.ValueEstimator;
import java.util.Arrays;
import java.util.List;
import java.util.NoSuchElementException;
import java.util.stream.IntStream;

/** What a {@link Regressor} says about one row. */
public final class ValuePrediction implements Prediction {
    private final Explanation explanation;
    private final Values values;
    private final Mean[] means;

    ValuePrediction(Explanation explanation, Values values) {
        ValueEstimator estimator = (ValueEstimator) explanation.estimator();
        this.explanation = explanation;
        this.values = values;
        this.means = new Mean[values.width()];
        Arrays.setAll(means, target -> new Mean(estimator.value(target), estimator.spread(target, explanation.near())));
    }

    /**
     * The predicted value of the only target.
     *
     * @throws NoSuchElementException if the prediction is empty
     */
    public double value() {
        return only().value();
    }

    /**
     * The standard deviation of the neighbours around {@link #value}.
     *
     * @throws NoSuchElementException if the prediction is empty
     */
    public double spread() {
        return only().spread();
    }

    /** The value and the spread of each target. They are NaN if the prediction is empty. */
    public List<Mean> means() {
        return List.of(means);
    }

    @Override
    public boolean isEmpty() {
        return means[0].isEmpty();
    }

    @Override
    public List<Evidence<List<Double>>> neighbors() {
        return explanation.evidence(
                row -> IntStream.range(0, means.length)
                        .mapToObj(target -> values.get(row, target))
                        .toList(),
                means.length);
    }

    @Override
    public String toString() {
        return (isEmpty() ? "no prediction" : means()) + " from " + neighbors();
    }

    private Mean only() {
        if (means.length > 1) {
            throw new IllegalStateException("there are " + means.length + " targets, so ask for their means()");
        }
        if (isEmpty()) {
            throw new NoSuchElementException(NeighborWeights.NO_PREDICTION);
        }
        return means[0];
    }
}
