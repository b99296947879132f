package dev.kith.learn;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Predicts a class by a vote among the nearest training rows. Start at {@link Knn#classifier}.
 *
 * @param <L> the type of a label
 */
public final class Classifier<L> extends Model<LabelPrediction<L>> {
    private final Labels<L> labels;

    Classifier(State state, Labels<L> labels) {
        super(state);
        this.labels = labels;
    }

    /** The distinct labels. */
    public List<L> classes() {
        return labels.classes();
    }

    /**
     * The class of a row, given its numbers and its texts.
     *
     * @throws java.util.NoSuchElementException if no row lies within the radius, which {@link #explain} can tell you
     */
    public L predict(double[] row, @Nullable String... texts) {
        return explain(row, texts).label();
    }

    /** Each class's share of the vote, in the order of {@link #classes}. */
    public Map<L, Double> probabilities(double[] row, @Nullable String... texts) {
        return explain(row, texts).probabilities();
    }

    @Override
    public Labels<L> targets() {
        return labels;
    }

    @Override
    LabelPrediction<L> prediction(Neighborhood neighborhood) {
        return new LabelPrediction<>(neighborhood, labels);
    }
}
