package dev.kith.learn.internal.prepare;

import dev.kith.Precision;
import dev.kith.Vectors;
import dev.kith.internal.exec.Workers;
import dev.kith.internal.store.Memory;
import dev.kith.learn.Inputs;
import dev.kith.learn.Preprocessing;
import dev.kith.learn.Scaling;
import dev.kith.learn.Transform;
import dev.kith.learn.internal.numeric.RowBatches;
import java.lang.foreign.MemorySegment;
import java.util.List;
import java.util.function.LongFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** An encoding, and the transforms that follow it. Points come out in the precision of the training rows. */
public record Pipeline(FeatureEncoder encoding, List<Transform> transforms, Precision precision, int threads)
        implements Preprocessing {
    @Override
    public Scaling scaling() {
        return encoding.scaler().scaling();
    }

    @Override
    public List<String> numberNames() {
        return encoding.numberNames();
    }

    @Override
    public List<String> textNames() {
        return encoding.encoders().stream().map(CategoryEncoder::name).toList();
    }

    @Override
    public List<String> categories(int column) {
        return encoding.encoders().get(column).categories();
    }

    @Override
    public List<String> names() {
        List<String> names = encoding.names();
        for (Transform transform : transforms) {
            names = transform.names(names);
        }
        return names;
    }

    @Override
    public Vectors apply(Inputs inputs) {
        return apply(inputs, IntStream.range(0, inputs.size()).toArray(), Memory::allocate);
    }

    @Override
    public double[] apply(double[] numbers, @Nullable String... texts) {
        double[] point = rounded(encoding.apply(numbers, texts));
        for (Transform transform : transforms) {
            double[] image = new double[transform.dimensions()];
            transform.apply(point, image);
            point = rounded(image);
        }
        return point;
    }

    /** The points of the listed rows, which are in ascending order. */
    public Vectors apply(Inputs inputs, int[] rows, LongFunction<MemorySegment> allocator) {
        Workers workers = new Workers(threads, Workers.ONE.listener());
        Vectors points = encoding.apply(
                inputs, rows, precisionFor(NumberColumns.of(inputs).precision()), allocator, workers);
        for (Transform transform : transforms) {
            points = transform(transform, points, workers);
        }
        return points;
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

    static Vectors transform(Transform transform, Vectors points, Workers workers) {
        return RowBatches.generate(
                points.size(), transform.dimensions(), points.precision(), Memory::allocate, workers, () -> {
                    double[] point = new double[points.dimensions()];
                    return (row, image) -> transform.apply(points.row(row, point), image);
                });
    }
}
