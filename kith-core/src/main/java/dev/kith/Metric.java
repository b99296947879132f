package dev.kith;

import dev.kith.internal.kernel.Reduction;
import dev.kith.internal.metric.Distance;
import dev.kith.internal.metric.Scorer;
import java.math.BigDecimal;
import java.util.List;
import java.util.Locale;
import java.util.function.ToDoubleBiFunction;
import org.jspecify.annotations.Nullable;

/** How far apart two points are. */
public final class Metric {
    /** The straight-line distance. */
    public static final Metric EUCLIDEAN = new Metric(Distance.EUCLIDEAN);

    /** The sum of the gaps in each column. */
    public static final Metric MANHATTAN = new Metric(new Distance.Norm("manhattan", Reduction.ABSOLUTE));

    /** The largest gap in any column. */
    public static final Metric CHEBYSHEV = new Metric(new Distance.Norm("chebyshev", Reduction.LARGEST));

    /** One minus the cosine similarity. A zero vector is at distance 1 from everything. */
    public static final Metric COSINE = new Metric(new Distance.Cosine("cosine"));

    /** Minus the dot product, so that the largest product is the nearest. */
    public static final Metric DOT = new Metric(new Distance.Dot("dot"));

    /** Metres along the Earth, as a sphere of radius 6,371,008.8 m, between (latitude, longitude) in degrees. */
    public static final Metric HAVERSINE = new Metric(new Distance.Haversine("haversine"));

    /** The number of columns that differ. */
    public static final Metric HAMMING = new Metric(new Distance.Norm("hamming", Reduction.UNEQUAL));

    private static final String MINKOWSKI = "minkowski:";

    final Distance distance;

    Metric(Distance distance) {
        this.distance = distance;
    }

    /** The p-th root of the sum of the gaps' p-th powers, for p of at least 1. */
    public static Metric minkowski(double p) {
        if (!(p >= 1)) {
            throw new IllegalArgumentException("minkowski needs a power of at least 1, not " + p);
        }
        if (p == 1 || p == 2 || Double.isInfinite(p)) {
            return p == 1 ? MANHATTAN : p == 2 ? EUCLIDEAN : CHEBYSHEV;
        }
        String name = MINKOWSKI + BigDecimal.valueOf(p).stripTrailingZeros().toPlainString();
        return new Metric(new Distance.Norm(name, new Reduction(Reduction.Term.POWER, p)));
    }

    /**
     * Your own distance, about which Kith assumes nothing. The function gets the query and then a stored row. It must
     * be safe to call from many threads, and must neither change nor keep the arrays.
     */
    public static Metric custom(String name, ToDoubleBiFunction<double[], double[]> function) {
        return new Metric(new Distance.Custom(name, function, false));
    }

    /**
     * Like {@link #custom}, for a function that you declare to be a metric: never negative, symmetric, and obeying the
     * triangle inequality. That lets a ball tree skip rows.
     */
    public static Metric customMetric(String name, ToDoubleBiFunction<double[], double[]> function) {
        return new Metric(new Distance.Custom(name, function, true));
    }

    /** Reads a built-in metric's name in any letter case, such as {@code cosine} or {@code minkowski:3}. */
    public static Metric parse(String text) {
        String name = text.strip().toLowerCase(Locale.ROOT);
        if (name.startsWith(MINKOWSKI)) {
            try {
                return minkowski(Double.parseDouble(name.substring(MINKOWSKI.length())));
            } catch (NumberFormatException e) {
                throw new IllegalArgumentException("the power in '" + text + "' is not a number", e);
            }
        }
        List<Metric> named = List.of(EUCLIDEAN, MANHATTAN, CHEBYSHEV, COSINE, DOT, HAVERSINE, HAMMING);
        for (Metric metric : named) {
            if (metric.toString().equals(name)) {
                return metric;
            }
        }
        throw new IllegalArgumentException("there is no metric '" + text + "'; choose from "
                + String.join(", ", named.stream().map(Metric::toString).toList()) + ", " + MINKOWSKI + "P");
    }

    /** Whether this is a user's own function. */
    public boolean isCustom() {
        return distance instanceof Distance.Custom;
    }

    /** This metric as a Minkowski distance between transformed points, or {@link MetricGeometry#NONE}. */
    public MetricGeometry geometry() {
        return MetricGeometry.of(distance);
    }

    /** The distance between two points, as a search would report it. For many pairs, use {@link #distances}. */
    public double distance(double[] query, double[] point) {
        return distances(query, Vectors.of(point, point.length))[0];
    }

    /** The distances from a point to each row, as a search would report them. */
    public double[] distances(double[] query, Vectors rows) {
        Checks.point(query, rows.dimensions(), this);
        Scorer scorer = Scorer.of(distance, rows.rows);
        scorer.bind(query);
        double[] all = new double[rows.size()];
        for (int row = 0; row < all.length; row++) {
            all[row] = scorer.distance(row);
        }
        return all;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Metric metric && distance.equals(metric.distance);
    }

    @Override
    public int hashCode() {
        return distance.name().hashCode();
    }

    /** The name, which {@link #parse} reads back unless the metric is custom. */
    @Override
    public String toString() {
        return distance.name();
    }
}
