package dev.kith.learn;

import dev.kith.Method;
import dev.kith.Metric;
import dev.kith.Neighbors;
import dev.kith.Progress;
import dev.kith.Query;
import dev.kith.Vectors;
import dev.kith.store.Memory;
import java.util.AbstractList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A trained, immutable predictor that carries its preprocessing. Any number of threads may use one.
 *
 * @param <P> the type of its predictions
 */
public abstract sealed class Model<P extends Prediction> permits Classifier, Regressor {
    private final State state;
    private final Query query;

    /** What a model is, apart from its targets. */
    record State(
            Reference reference,
            Choice choice,
            OptionalDouble radius,
            @Nullable Validation validation) {}

    Model(State state) {
        this.state = state;
        this.query = Reference.query(state.choice.k(), state.radius);
    }

    /** The k, scaling and weighting in use. */
    public Choice choice() {
        return state.choice;
    }

    /** The distance beyond which a row is no neighbour, if there is one. */
    public OptionalDouble radius() {
        return state.radius;
    }

    /** How the choice was made. It is empty if nothing was validated, and for a model read from a file. */
    public Optional<Validation> validation() {
        return Optional.ofNullable(state.validation);
    }

    /** What is done to a row before it is searched. */
    public Preprocessing preprocessing() {
        return state.reference.preprocessing();
    }

    /** How distances are measured. */
    public Metric metric() {
        return state.reference.index().metric();
    }

    /** How neighbours are found. */
    public Method method() {
        return state.reference.index().method();
    }

    /** The number of rows that it predicts from. */
    public int size() {
        return state.reference.rows().length;
    }

    /** The targets of the training data. */
    public abstract Targets targets();

    /** The whole prediction for a row's numbers and texts, with the neighbours behind it. */
    public P explain(double[] row, @Nullable String... texts) {
        return prediction(state.reference.index().search(preprocessing().apply(row, texts), query));
    }

    /** The predictions for many rows, in their order. This is much faster than a call for each. */
    public List<P> predictAll(Vectors rows) {
        return predictAll(Inputs.of(rows));
    }

    /** The predictions for many rows of numbers and text. */
    public List<P> predictAll(Inputs inputs) {
        return predictAll(inputs, 0, inputs.size(), Progress.NONE);
    }

    /** The predictions for the rows from {@code from} up to {@code to}, whose neighbours must all fit in memory. */
    public List<P> predictAll(Inputs inputs, int from, int to, Progress progress) {
        Objects.checkFromToIndex(from, to, inputs.size());
        int[] rows = IntStream.range(from, to).toArray();
        Requirements.coordinates(inputs, rows, metric());
        Vectors points = preprocessing().apply(inputs, rows, Memory::allocate);
        List<Neighbors> found = state.reference.index().searchAll(points, query.progress(progress));
        return new AbstractList<>() {
            @Override
            public P get(int index) {
                return prediction(found.get(index));
            }

            @Override
            public int size() {
                return found.size();
            }
        };
    }

    abstract P prediction(Neighborhood neighborhood);

    State state() {
        return state;
    }

    private P prediction(Neighbors near) {
        int[] rows = new int[near.size()];
        Arrays.setAll(rows, rank -> state.reference.row(near, rank));
        return prediction(new Neighborhood(near, rows, state.reference.weigh(near, state.choice.weighting())));
    }
}
