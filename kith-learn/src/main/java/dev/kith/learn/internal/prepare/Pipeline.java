package dev.kith.learn.internal.prepare;

import dev.kith.Precision;
import dev.kith.Vectors;
import dev.kith.internal.exec.Workers;
import dev.kith.internal.store.Memory;
import dev.kith.learn.Inputs;
import dev.kith.learn.Scaling;
import dev.kith.learn.Transform;
import dev.kith.learn.internal.adapt.ColumnWeighting;
import dev.kith.learn.internal.adapt.LearnedScaling;
import dev.kith.learn.internal.adapt.Trend;
import dev.kith.learn.internal.donor.PointImputer;
import dev.kith.learn.internal.numeric.NumberColumns;
import dev.kith.learn.internal.numeric.RowBatches;
import java.lang.foreign.MemorySegment;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.LongFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** An encoding, perhaps an imputer and a learned scaling, and the transforms. Points have the training rows' precision. */
public record Pipeline(
        FeatureEncoder encoding,
        @Nullable PointImputer imputer,
        @Nullable LearnedScaling learned,
        List<Transform> transforms,
        Precision precision,
        int threads) {
    public Scaling scaling() {
        return encoding.scaler().scaling();
    }

    public List<String> numberNames() {
        return encoding.numberNames();
    }

    public List<String> textNames() {
        return encoding.encoders().stream().map(CategoryEncoder::name).toList();
    }

    /** The trend over the points that come out, if one was learned and no transform has moved them since. */
    public Optional<Trend> trend() {
        return learned == null || !transforms.isEmpty() ? Optional.empty() : Optional.of(learned.trend());
    }

    public List<String> names() {
        List<String> names = encoding.names();
        for (Transform transform : transforms) {
            names = transform.names(names);
        }
        return names;
    }

    public Vectors apply(Inputs inputs) {
        return apply(inputs, IntStream.range(0, inputs.size()).toArray(), Memory::allocate);
    }

    public double[] apply(double[] numbers, @Nullable String... texts) {
        double[] point = rounded(encoding.apply(numbers, texts));
        if (imputer != null) {
            point = rounded(
                    imputer.apply(Vectors.of(point, point.length), Workers.ONE).row(0));
        }
        for (Transform transform : stages()) {
            double[] image = new double[transform.dimensions()];
            transform.apply(point, image);
            point = rounded(image);
        }
        return point;
    }

    /** The points of the listed rows. */
    public Vectors apply(Inputs inputs, int[] rows, LongFunction<MemorySegment> memory) {
        LongFunction<MemorySegment> allocator = reusing(memory);
        Workers workers = new Workers(threads, Workers.ONE.listener());
        Vectors points = encoding.apply(
                inputs,
                rows,
                precisionFor(NumberColumns.of(inputs.numbers(), inputs.size()).precision()),
                allocator,
                workers);
        points = imputer == null ? points : imputer.apply(points, workers);
        for (Transform transform : stages()) {
            points = transform(transform, points, allocator, workers);
        }
        return points;
    }

    private List<Transform> stages() {
        return learned == null
                ? transforms
                : Stream.concat(Stream.of(learned.weighting()), transforms.stream())
                        .toList();
    }

    /** Computed points are rounded as the training rows were, so that a row stays at distance 0 from itself. */
    private Precision precisionFor(Precision given) {
        boolean keepsValues = scaling() == Scaling.NONE && imputer == null && transforms.isEmpty();
        return keepsValues && given == Precision.DOUBLE ? given : precision;
    }

    private double[] rounded(double[] point) {
        if (precisionFor(Precision.DOUBLE) == Precision.FLOAT) {
            Scaler.narrow(point);
        }
        return point;
    }

    /** An allocator that gives the same memory for the same size, so that a weighting replaces the encoded rows. */
    static LongFunction<MemorySegment> reusing(LongFunction<MemorySegment> allocator) {
        Map<Long, MemorySegment> given = new HashMap<>();
        return bytes -> given.computeIfAbsent(bytes, allocator::apply);
    }

    /** Only a weighting, whose images can replace their own rows, takes its memory from the allocator. */
    static Vectors transform(
            Transform transform, Vectors points, LongFunction<MemorySegment> allocator, Workers workers) {
        return RowBatches.generate(
                points.size(),
                transform.dimensions(),
                points.precision().widened(),
                transform instanceof ColumnWeighting ? allocator : Memory::allocate,
                workers,
                () -> {
                    double[] point = new double[points.dimensions()];
                    return (row, image) -> transform.apply(points.row(row, point), image);
                });
    }
}
