package dev.kith.learn;

import dev.kith.Vectors;
import dev.kith.learn.internal.train.LearnerSettings;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Where learning starts.
 *
 * {@snippet :
 * Classifier<String> model = Knn.classifier().scale(Scaling.STANDARD).k(1, 3, 9, 27).fit(rows, labels);
 * String label = model.predict(row);
 * }
 */
public final class Knn {
    private Knn() {}

    /** A learner of classes. */
    public static ForClasses classifier() {
        return new ForClasses(new LearnerSettings());
    }

    /** A learner of numbers. */
    public static ForValues regressor() {
        return new ForValues(new LearnerSettings());
    }

    /** A learner of whichever kind of target its dataset has. */
    public static ForAny learner() {
        return new ForAny(new LearnerSettings());
    }

    /** A learner that makes a {@link Classifier}. */
    public static final class ForClasses extends Learner<ForClasses> {
        private ForClasses(LearnerSettings settings) {
            super(settings, ForClasses::new);
        }

        /** Trains on rows and their labels. A row whose label is null is left out. */
        public <L> Classifier<L> fit(Vectors rows, List<? extends @Nullable L> labels) {
            return fit(Inputs.of(rows), Labels.<L>of(labels));
        }

        /** Trains on rows and their labels. A row whose label is null is left out. */
        public <L> Classifier<L> fit(Vectors rows, @Nullable L[] labels) {
            return this.<L>fit(rows, Arrays.asList(labels));
        }

        /** Trains on rows and their labels. */
        public Classifier<Integer> fit(Vectors rows, int[] labels) {
            return fit(rows, Arrays.stream(labels).boxed().toList());
        }

        /** Trains on rows of numbers and text. */
        public <L> Classifier<L> fit(Inputs inputs, Labels<L> labels) {
            return new Classifier<>(evaluate(Dataset.of(inputs, labels)).fitted(), labels);
        }

        /** Trains on rows that each have a weight. */
        public <L> Classifier<L> fit(Inputs inputs, Labels<L> labels, double[] weights) {
            return new Classifier<>(
                    evaluate(Dataset.of(inputs, labels).weights(weights)).fitted(), labels);
        }

        @Override
        public Classifier<?> fit(Dataset data) {
            if (data.targets() instanceof Labels<?> labels) {
                return new Classifier<>(evaluate(data).fitted(), labels);
            }
            throw new IllegalArgumentException("a classifier needs labels, and these targets are numbers");
        }
    }

    /** A learner that makes a {@link Regressor}. */
    public static final class ForValues extends Learner<ForValues> {
        private ForValues(LearnerSettings settings) {
            super(settings, ForValues::new);
        }

        /** Trains on rows and their targets. A row whose target is NaN is left out. */
        public Regressor fit(Vectors rows, double[] targets) {
            return fit(Dataset.of(rows, Values.of(targets)));
        }

        @Override
        public Regressor fit(Dataset data) {
            if (data.targets() instanceof Values values) {
                return new Regressor(evaluate(data).fitted(), values);
            }
            throw new IllegalArgumentException("a regressor needs numbers, and these targets are labels");
        }
    }

    /** A learner that makes the {@link Model} that the targets call for. */
    public static final class ForAny extends Learner<ForAny> {
        private ForAny(LearnerSettings settings) {
            super(settings, ForAny::new);
        }
    }
}
