package dev.kith.internal.metric;

import dev.kith.internal.kernel.Reduction;
import java.util.function.ToDoubleBiFunction;

/** The definition of a distance. {@link Scorer} computes it. */
public sealed interface Distance {
    Distance EUCLIDEAN = new Norm("euclidean", Reduction.SQUARE);

    /** The name that users know it by. */
    String name();

    /** A distance that grows with the gap in each coordinate: the Minkowski family, and Hamming. */
    record Norm(String name, Reduction reduction) implements Distance {}

    /** One minus the cosine of the angle. A zero vector is at distance 1 from everything. */
    record Cosine(String name) implements Distance {}

    /** Minus the dot product. */
    record Dot(String name) implements Distance {}

    /** Metres along the Earth between points of latitude and longitude in degrees. */
    record Haversine(String name) implements Distance {}

    /** A user's function, which may be declared to be a metric: symmetric, and obeying the triangle inequality. */
    record Custom(String name, ToDoubleBiFunction<double[], double[]> function, boolean isMetric) implements Distance {}
}
