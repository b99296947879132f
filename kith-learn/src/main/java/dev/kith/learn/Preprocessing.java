package dev.kith.learn;

import dev.kith.Vectors;
import dev.kith.internal.store.Memory;
import dev.kith.learn.internal.adapt.LearnedScaling;
import dev.kith.learn.internal.prepare.CategoryEncoder;
import dev.kith.learn.internal.prepare.Pipeline;
import dev.kith.learn.internal.train.LearnerSettings;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * All that was fitted to turn features into points: imputation, encoding, scaling, and then each {@link Step}. A
 * {@link Learner} fits one in each fold, and a {@link Model} applies its own, so you need this only to see the points.
 */
public final class Preprocessing {
    private final Pipeline pipeline;

    /**
     * What {@link Scaling#LEARNED} made of one feature.
     *
     * @param name the feature's
     * @param share its share of the squared distance between two rows; the shares sum to 1
     * @param isLogarithmic whether it was skewed, so that a logarithm of it counts
     */
    public record ColumnWeight(String name, double share, boolean isLogarithmic) {}

    Preprocessing(Pipeline pipeline) {
        this.pipeline = pipeline;
    }

    /** Fits on all usable rows. Never score a model on rows that this has seen: give the steps to a learner. */
    public static Preprocessing fit(Dataset data, Scaling scaling, Step... steps) {
        LearnerSettings settings = new LearnerSettings();
        settings.steps = List.of(steps);
        return new Preprocessing(settings.pipelineFitter()
                .fit(data, data.usableRows(), scaling, Memory::allocate)
                .pipeline());
    }

    /**
     * Fits the imputation, encoding and scaling on all rows, for which no targets are needed.
     *
     * @throws IllegalArgumentException for {@link Scaling#LEARNED}
     */
    public static Preprocessing fit(Inputs inputs, Scaling scaling) {

        return fit(Dataset.of(inputs, Values.of(new double[inputs.size()])), scaling.withoutTarget());
    }

    /** How the numbers are scaled. */
    public Scaling scaling() {
        return pipeline.scaling();
    }

    /** The names of the columns of numbers that go in. */
    public List<String> numberNames() {
        return pipeline.numberNames();
    }

    /** The names of the columns of text that go in. */
    public List<String> textNames() {
        return pipeline.textNames();
    }

    /** The categories that it tells apart in the column of text at this place among the {@link #textNames}. */
    public List<String> categories(int column) {
        return pipeline.encoding().encoders().get(column).distinguished();
    }

    /** For each column of text that has any, the number of rows whose category training never saw. */
    public Map<String, Integer> unseenCategories(Inputs inputs) {
        Map<String, Integer> counts = new LinkedHashMap<>();
        for (int column = 0; column < pipeline.encoding().encoders().size(); column++) {
            CategoryEncoder encoder = pipeline.encoding().encoders().get(column);
            int count = encoder.countUnseen(inputs.text(column));
            if (count > 0) {
                counts.put(encoder.name(), count);
            }
        }
        return counts;
    }

    /** The features by their learned weight, the weightiest first. There are none under another scaling. */
    public List<ColumnWeight> columnWeights() {
        LearnedScaling fitted = pipeline.learned();
        if (fitted == null) {
            return List.of();
        }
        List<String> names =
                Stream.concat(numberNames().stream(), textNames().stream()).toList();
        return IntStream.range(0, names.size())
                .mapToObj(i -> new ColumnWeight(
                        names.get(i),
                        fitted.importances()[i],
                        i < numberNames().size() && fitted.weighting().widths()[i] > 0))
                .sorted(Comparator.comparingDouble(column -> -column.share()))
                .toList();
    }

    /** The names of the columns that come out, such as {@code age} and {@code colour=red}. */
    public List<String> names() {
        return pipeline.names();
    }

    /** What each step became, in order. */
    public List<Transform> transforms() {
        return pipeline.transforms();
    }

    /** The points of all rows. */
    public Vectors apply(Inputs inputs) {
        return pipeline.apply(inputs);
    }

    /** The point of one row, given its numbers and its texts. */
    public double[] apply(double[] numbers, @Nullable String... texts) {
        return pipeline.apply(numbers, texts);
    }
}
