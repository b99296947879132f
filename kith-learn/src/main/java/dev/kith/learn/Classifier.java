package dev.kith.learn;

import dev.kith.learn.internal.train.Explanation;
import dev.kith.learn.internal.train.FittedModel;
import dev.kith.learn.internal.vote.Threshold;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Predicts a class by a vote among the nearest training rows. Start at {@link Knn#classifier}.
 *
 * @param <L> the type of a label
 */
public final class Classifier<L> extends Model<LabelPrediction<L>> {
    private final Labels<L> labels;

    Classifier(FittedModel fitted, Labels<L> labels) {
        super(fitted);
        this.labels = labels;
    }

    /** Maps a saved classifier into memory. Close it to release the file. */
    public static Classifier<String> open(Path path) throws IOException {
        return open(path, label -> label);
    }

    /** Maps a saved classifier into memory, and reads each label from its text, as {@code Integer::valueOf} does. */
    public static <L> Classifier<L> open(Path path, Function<String, L> parser) throws IOException {
        Classifier<?> saved = (Classifier<?>) open(path, Classifier.class, "classifier");
        try {
            List<L> classes =
                    saved.classes().stream().map(String::valueOf).map(parser).toList();
            return new Classifier<>(saved.fitted(), Labels.of(classes, saved.labels.codes()));
        } catch (RuntimeException e) {
            saved.close();
            throw e;
        }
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

    /**
     * This classifier of two classes, predicting {@code label} whenever its probability is at least {@code probability}.
     * The two share their rows, so closing either closes both.
     *
     * @throws IllegalArgumentException if there are not two classes, or the label is neither
     */
    public Classifier<L> withThreshold(Object label, double probability) {
        return new Classifier<>(fitted().with(Threshold.of(labels, label, probability)), labels);
    }

    /** Each class's probability, in the order of {@link #classes}. */
    public Map<L, Double> probabilities(double[] row, @Nullable String... texts) {
        return explain(row, texts).probabilities();
    }

    @Override
    public Labels<L> targets() {
        return labels;
    }

    @Override
    LabelPrediction<L> prediction(Explanation explanation) {
        return new LabelPrediction<>(explanation, labels);
    }
}
