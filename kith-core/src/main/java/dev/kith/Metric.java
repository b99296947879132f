package dev.kith;

import dev.kith.internal.exec.Workers;
import dev.kith.internal.kernel.Reduction;
import dev.kith.internal.metric.Distance;
import dev.kith.internal.metric.FittedDistances;
import dev.kith.internal.metric.GowerColumn;
import dev.kith.internal.metric.Scorer;
import dev.kith.internal.metric.Whitening;
import java.math.BigDecimal;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.function.ToDoubleBiFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * How far apart two points are.
 *
 * {@snippet :
 * double metres = Metric.HAVERSINE.distance(new double[] {52.52, 13.40}, new double[] {48.86, 2.35});
 * Index index = Index.builder().metric(Metric.COSINE).build(embeddings);
 * }
 */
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
    public static final Metric DOT = new Metric(Distance.DOT);

    /** Metres along the Earth, as a sphere of radius 6,371,008.8 m, between (latitude, longitude) in degrees. */
    public static final Metric HAVERSINE = new Metric(new Distance.Haversine("haversine"));

    /** The number of columns that differ. */
    public static final Metric HAMMING = new Metric(Distance.HAMMING);

    /** One minus the share of the non-zero columns of either point that are non-zero in both; 0 for two zero vectors. */
    public static final Metric JACCARD = new Metric(new Distance.Jaccard("jaccard"));

    /** Euclidean distance in units of the rows' sample covariance. See {@link #fit} and {@link #ignoredColumns}. */
    public static final Metric MAHALANOBIS = new Metric(new Distance.Unfitted(Distance.Mahalanobis.NAME, List.of()));

    /** {@link #gower} for numeric columns of equal weight. */
    public static final Metric GOWER = new Metric(new Distance.Unfitted(Distance.Gower.NAME, List.of()));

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
     * Gower's distance: the weighted mean gap over the columns that both points have, or 1 if there is none. Numbers
     * count as shares of their range, categories as 0 or 1, and NaN is a missing cell. See {@link MixedTable}.
     *
     * @param categorical for each column, whether its numbers are the codes of categories
     * @param weights one for each column, or none for equal weights
     * @throws IllegalArgumentException if a weight is neither 0 nor from 1e-9 to 1e9, or if all are 0
     */
    public static Metric gower(boolean[] categorical, double... weights) {
        return new Metric(new Distance.Unfitted(Distance.Gower.NAME, GowerColumn.declare(categorical, weights)));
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
        List<Metric> named =
                List.of(EUCLIDEAN, MANHATTAN, CHEBYSHEV, COSINE, DOT, HAVERSINE, HAMMING, JACCARD, GOWER, MAHALANOBIS);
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

    /** Whether this is Gower's distance, fitted or not. No other metric takes missing values. */
    public boolean isGower() {
        return FittedDistances.isGower(distance);
    }

    /** Whether this is Mahalanobis distance, fitted or not. */
    public boolean isMahalanobis() {
        return FittedDistances.isMahalanobis(distance);
    }

    /** Whether this is Gower or Mahalanobis, and has yet to be fitted. */
    public boolean needsFit() {
        return distance instanceof Distance.Unfitted;
    }

    /**
     * This metric with the ranges or the covariance of some rows, or itself unless it {@link #needsFit}. Building an
     * index does this. The index keeps and saves the result, and later changes to its rows leave it as it is.
     *
     * @throws IllegalArgumentException if there are no rows, or they cannot be searched by this metric
     */
    public Metric fit(Vectors rows) {
        if (!needsFit()) {
            return this;
        }
        Checks.rows("row", rows.rows, 0, this, Workers.ONE);
        return new Metric(FittedDistances.fit(distance, rows.rows, Workers.ONE));
    }

    /** The columns that a fitted Mahalanobis distance leaves out, in their order. Other metrics leave out none. */
    public List<IgnoredColumn> ignoredColumns() {
        if (!(distance instanceof Distance.Mahalanobis(Whitening whitening))) {
            return List.of();
        }
        return Stream.concat(
                        whitening.constantColumns().mapToObj(i -> new IgnoredColumn(i, IgnoredColumn.Reason.CONSTANT)),
                        whitening
                                .dependentColumns()
                                .mapToObj(i -> new IgnoredColumn(i, IgnoredColumn.Reason.DEPENDENT)))
                .sorted(Comparator.comparingInt(IgnoredColumn::column))
                .toList();
    }

    /** Whether this is Gower's distance, and takes the numbers in a column as the codes of categories. */
    public boolean isCategorical(int column) {
        List<GowerColumn> columns = switch (distance) {
            case Distance.Gower gower -> gower.columns();
            case Distance.Unfitted unfitted -> unfitted.columns();
            default -> List.of();
        };
        return !columns.isEmpty() && columns.get(column).isCategorical();
    }

    /** This metric as a Minkowski distance between transformed points, or {@link MetricGeometry#NONE}. */
    public MetricGeometry geometry() {
        return MetricGeometry.of(distance);
    }

    /** The distance between two points, as a search would report it. For many pairs, use {@link #distances}. */
    public double distance(double[] query, double[] point) {
        return distances(query, Vectors.of(point, point.length))[0];
    }

    /**
     * The distances from a point to each row, as a search would report them.
     *
     * @throws IllegalStateException if this metric {@link #needsFit}
     */
    public double[] distances(double[] query, Vectors rows) {
        Checks.point(query, rows.dimensions(), this);
        Scorer scorer = Scorer.of(distance, rows.rows);
        scorer.bind(query);
        double[] all = new double[rows.size()];
        int[] list = new int[Math.min(all.length, Scorer.BLOCK)];
        for (int first = 0; first < all.length; first += list.length) {
            int count = Math.min(list.length, all.length - first);
            for (int i = 0; i < count; i++) {
                list[i] = first + i;
            }
            System.arraycopy(scorer.scoreBlock(list, count), 0, all, first, count);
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
