package dev.kith.learn.diagnose;

import dev.kith.Metric;
import dev.kith.Precision;
import dev.kith.Vectors;
import java.util.Map;

/**
 * A metric as the measurements need it: a sum over columns that obeys the triangle inequality. Cosine is neither, so it
 * is measured as the Euclidean distance between rows of length 1, which ranks neighbours alike.
 *
 * @param asked the user's metric
 * @param power the power to which the gap in each column is raised
 */
record MeasuredMetric(Metric asked, double power) {
    private static final String MINKOWSKI = "minkowski:";
    private static final Map<Metric, Double> POWERS = Map.of(
            Metric.EUCLIDEAN,
            2.0,
            Metric.COSINE,
            2.0,
            Metric.MANHATTAN,
            1.0,
            Metric.CHEBYSHEV,
            Double.POSITIVE_INFINITY);

    static MeasuredMetric of(Metric metric) {
        Double power = POWERS.get(metric);
        if (power != null) {
            return new MeasuredMetric(metric, power);
        }
        String name = metric.toString();
        if (metric.isCustom() || !name.startsWith(MINKOWSKI)) {
            throw new IllegalArgumentException(
                    "a diagnosis takes the metric euclidean, manhattan, chebyshev, minkowski:P or cosine, not " + name);
        }
        return new MeasuredMetric(metric, Double.parseDouble(name.substring(MINKOWSKI.length())));
    }

    boolean isAngular() {
        return asked.equals(Metric.COSINE);
    }

    /** The metric between placed rows. */
    Metric measured() {
        return isAngular() ? Metric.EUCLIDEAN : asked;
    }

    /** A distance by the user's metric as one between placed rows. */
    double measured(double distance) {
        return isAngular() ? Math.sqrt(2 * Math.max(0, distance)) : distance;
    }

    /** The rows as they are measured. Floats make rows that point the same way equal, whatever their rounding. */
    Vectors place(Vectors rows) {
        if (!isAngular()) {
            return rows;
        }
        double[] lengths = Metric.EUCLIDEAN.distances(new double[rows.dimensions()], rows);
        return Vectors.generate(rows.size(), rows.dimensions(), Precision.FLOAT, (row, point) -> {
            rows.row(row, point);
            for (int column = 0; column < point.length && lengths[row] > 0; column++) {
                point[column] /= lengths[row];
            }
        });
    }

    /** What a gap adds to the sum. A gap of 1 must be the largest of its pair under Chebyshev. */
    double term(double gap) {
        return power == 2 ? gap * gap : power == 1 || gap == 1 ? gap : Math.pow(gap, power);
    }
}
