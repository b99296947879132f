package dev.kith.learn;

import dev.kith.Vectors;
import dev.kith.internal.store.Memory;
import dev.kith.learn.internal.train.LearnerSettings;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * All that was fitted to turn features into points: imputation, encoding, scaling, and then each {@link Step}. A
 * {@link Learner} fits one in each fold, and a {@link Model} applies its own, so you need this only to see the points.
 */
public interface Preprocessing {
    /** Fits on all usable rows. Never score a model on rows that this has seen: give the steps to a learner. */
    static Preprocessing fit(Dataset data, Scaling scaling, Step... steps) {
        LearnerSettings settings = new LearnerSettings();
        settings.steps = List.of(steps);
        return settings.preparer()
                .fit(data, data.usableRows(), scaling, Memory::allocate)
                .pipeline();
    }

    /** Fits the imputation, encoding and scaling on all rows, for which no targets are needed. */
    static Preprocessing fit(Inputs inputs, Scaling scaling) {
        return fit(Dataset.of(inputs, Values.of(new double[inputs.size()])), scaling);
    }

    /** How the numbers are scaled. */
    Scaling scaling();

    /** The names of the columns of numbers that go in. */
    List<String> numberNames();

    /** The names of the columns of text that go in. */
    List<String> textNames();

    /** The categories that it tells apart in the column of text at this place among the {@link #textNames}. */
    List<String> categories(int column);

    /** The names of the columns that come out, such as {@code age} and {@code colour=red}. */
    List<String> names();

    /** What each step became, in order. */
    List<Transform> transforms();

    /** The points of all rows. */
    Vectors apply(Inputs inputs);

    /** The point of one row, given its numbers and its texts. */
    double[] apply(double[] numbers, @Nullable String... texts);
}
