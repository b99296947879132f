package dev.kith.learn;

import org.jspecify.annotations.Nullable;

/** Predicts one or more numbers as the mean over the nearest training rows. Start at {@link Knn#regressor}. */
public final class Regressor extends Model<ValuePrediction> {
    private final Values values;

    Regressor(State state, Values values) {
        super(state);
        this.values = values;
    }

    /**
     * The only target of a row, given its numbers and its texts. For several targets, use {@link #explain}.
     *
     * @throws java.util.NoSuchElementException if no row lies within the radius, which {@link #explain} can tell you
     */
    public double predict(double[] row, @Nullable String... texts) {
        return explain(row, texts).value();
    }

    @Override
    public Values targets() {
        return values;
    }

    @Override
    ValuePrediction prediction(Neighborhood neighborhood) {
        return new ValuePrediction(neighborhood, values);
    }
}
