package dev.kith.learn;

import dev.kith.Metric;
import dev.kith.Precision;
import dev.kith.Vectors;
import dev.kith.search.Workers;
import dev.kith.store.Memory;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.List;
import java.util.function.LongFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * All that was fitted to turn features into points: imputation, encoding, scaling, and then each {@link Step}. A
 * {@link Learner} fits one in each fold, and a {@link Model} applies its own, so you need this only to see the points.
 */
public final class Preprocessing {
    private final Encoding encoding;
    private final List<Transform> transforms;
    private final Precision precision;
    private final int threads;

    /** A preprocessing, with the points of the rows that it was fitted on. */
    record Fit(Preprocessing preprocessing, Vectors points) {}

    Preprocessing(Encoding encoding, List<Transform> transforms, Precision precision, int threads) {
        this.encoding = encoding;
        this.transforms = transforms;
        this.precision = precision;
        this.threads = threads;
    }

    /** Fits on all usable rows. Never score a model on rows that this has seen: give the steps to a learner. */
    public static Preprocessing fit(Dataset data, Scaling scaling, Step... steps) {
        Settings settings = new Settings();
        settings.steps = List.of(steps);
        return fit(data, data.usableRows(), scaling, settings, Memory::allocate).preprocessing();
    }

    /** Fits the imputation, encoding and scaling on all rows, for which no targets are needed. */
    public static Preprocessing fit(Inputs inputs, Scaling scaling) {
        return fit(Dataset.of(inputs, Values.of(new double[inputs.size()])), scaling);
    }

    static Fit fit(
            Dataset data, int[] rows, Scaling scaling, Settings settings, LongFunction<MemorySegment> allocator) {
        Workers workers = settings.workers();
        Inputs inputs = data.inputs();
        Encoding encoding = Encoding.fit(inputs, rows, scaling, !settings.metric.equals(Metric.HAMMING), workers);
        Vectors points = encoding.apply(inputs, rows, inputs.precision(), allocator, workers);
        List<Transform> transforms = new ArrayList<>();
        for (Step step : settings.steps) {
            Targets targets = data.targets().select(rows);
            transforms.add(step.fit(new Step.Training(points, targets, settings.seed, settings.threads)));
            points = transform(transforms.getLast(), points, workers);
        }
        return new Fit(
                new Preprocessing(encoding, List.copyOf(transforms), inputs.precision(), settings.threads), points);
    }

    /** How the numbers are scaled. */
    public Scaling scaling() {
        return encoding.scaler().scaling();
    }

    /** The names of the columns of numbers that go in. */
    public List<String> numberNames() {
        return encoding.numberNames();
    }

    /** The names of the columns of text that go in. */
    public List<String> textNames() {
        return encoding.encoders().stream().map(Encoder::name).toList();
    }

    /** The categories that it tells apart in the column of text at this place among the {@link #textNames}. */
    public List<String> categories(int column) {
        return encoding.encoders().get(column).categories();
    }

    /** The names of the columns that come out, such as {@code age} and {@code colour=red}. */
    public List<String> names() {
        List<String> names = encoding.names();
        for (Transform transform : transforms) {
            names = transform.names(names);
        }
        return names;
    }

    /** What each step became, in order. */
    public List<Transform> transforms() {
        return transforms;
    }

    /** The points of all rows. */
    public Vectors apply(Inputs inputs) {
        return apply(inputs, IntStream.range(0, inputs.size()).toArray(), Memory::allocate);
    }

    /** The point of one row, given its numbers and its texts. */
    public double[] apply(double[] numbers, @Nullable String... texts) {
        double[] point = rounded(encoding.apply(numbers, texts));
        for (Transform transform : transforms) {
            double[] image = new double[transform.dimensions()];
            transform.apply(point, image);
            point = rounded(image);
        }
        return point;
    }

    Vectors apply(Inputs inputs, int[] rows, LongFunction<MemorySegment> allocator) {
        Workers workers = new Workers(threads, Workers.ONE.listener());
        Vectors points = encoding.apply(inputs, rows, precisionFor(inputs.precision()), allocator, workers);
        for (Transform transform : transforms) {
            points = transform(transform, points, workers);
        }
        return points;
    }

    Encoding encoding() {
        return encoding;
    }

    Precision precision() {
        return precision;
    }

    /** Computed points are rounded as the training rows were, so that a row stays at distance 0 from itself. */
    private Precision precisionFor(Precision given) {
        boolean keepsValues = scaling() == Scaling.NONE && transforms.isEmpty();
        return keepsValues && given == Precision.DOUBLE ? given : precision;
    }

    private double[] rounded(double[] point) {
        if (precisionFor(Precision.DOUBLE) == Precision.FLOAT) {
            Scaler.narrow(point);
        }
        return point;
    }

    private static Vectors transform(Transform transform, Vectors points, Workers workers) {
        return Batches.generate(
                points.size(), transform.dimensions(), points.precision(), Memory::allocate, workers, () -> {
                    double[] point = new double[points.dimensions()];
                    return (row, image) -> transform.apply(points.row(row, point), image);
                });
    }
}
