package dev.kith.internal.metric;

import dev.kith.internal.kernel.Reduction;
import java.util.List;
import java.util.function.ToDoubleBiFunction;
import org.jspecify.annotations.Nullable;

/** The definition of a distance. {@link Scorer} computes it. */
public sealed interface Distance {
    Distance EUCLIDEAN = new Norm("euclidean", Reduction.SQUARE);
    Distance DOT = new Dot(Double.POSITIVE_INFINITY);
    Distance HAMMING = new Norm("hamming", Reduction.UNEQUAL);

    /** The name that users know it by. */
    String name();

    /** A distance that grows with the gap in each coordinate: the Minkowski family, and Hamming. */
    record Norm(String name, Reduction reduction) implements Distance {
        /** Written out, since every command compares norms, and linking a record's own method takes 15 ms. */
        @Override
        public boolean equals(@Nullable Object other) {
            return other instanceof Norm norm
                    && name.equals(norm.name)
                    && reduction.term() == norm.reduction.term()
                    && reduction.power() == norm.reduction.power();
        }

        @Override
        public int hashCode() {
            return name.hashCode();
        }
    }

    /** One minus the cosine of the angle. A zero vector is at distance 1 from everything. */
    record Cosine(String name) implements Distance {}

    /**
     * Minus the dot product.
     *
     * @param maxLength no longer row gets its right place, so whoever sets this must hide those: see {@link LongRows}
     */
    record Dot(double maxLength) implements Distance {
        @Override
        public String name() {
            return "dot";
        }
    }

    /** Metres along the Earth between points of latitude and longitude in degrees. */
    record Haversine(String name) implements Distance {}

    /** One minus the size of the intersection over that of the union, for the sets of non-zero columns. */
    record Jaccard(String name) implements Distance {}

    /** The weighted mean gap over the columns that both points have. NaN is a missing value. */
    record Gower(List<GowerColumn> columns) implements Distance {
        public static final String NAME = "gower";

        @Override
        public String name() {
            return NAME;
        }
    }

    /** The Euclidean distance between whitened points. */
    record Mahalanobis(Whitening whitening) implements Distance {
        public static final String NAME = "mahalanobis";

        @Override
        public String name() {
            return NAME;
        }
    }

    /** Gower or Mahalanobis before {@link FittedDistances#fit}, with whatever columns the user declared. */
    record Unfitted(String name, List<GowerColumn> columns) implements Distance {}

    /** A user's function, which may be declared to be a metric: symmetric, and obeying the triangle inequality. */
    record Custom(String name, ToDoubleBiFunction<double[], double[]> function, boolean isMetric) implements Distance {}
}
