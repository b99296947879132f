package dev.kith.learn;

import dev.kith.learn.internal.train.Explanation;
import dev.kith.learn.internal.train.FittedModel;
import java.io.IOException;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** Predicts one or more numbers as the mean over the nearest training rows. Start at {@link Knn#regressor}. */
public final class Regressor extends Model<ValuePrediction> {
    private final Values values;

    Regressor(FittedModel fitted, Values values) {
        super(fitted);
        this.values = values;
    }

    /** Maps a saved regressor into memory. Close it to release the file. */
    public static Regressor open(Path path) throws IOException {
        return (Regressor) open(path, Regressor.class, "regressor");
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
    ValuePrediction prediction(Explanation explanation) {
        return new ValuePrediction(explanation, values);
    }
}
