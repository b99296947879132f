package dev.kith.learn.diagnose;

import dev.kith.Metric;
import dev.kith.MetricGeometry;
import dev.kith.Precision;
import dev.kith.Vectors;

/**
 * A metric as the measurements need it: a sum over columns that obeys the triangle inequality. Cosine is neither, so it
 * is measured as the Euclidean distance between rows of length 1, which ranks neighbours alike.
 *
 * @param asked the user's metric
 */
record MeasuredMetric(Metric asked, MetricGeometry geometry) {
    static MeasuredMetric of(Metric metric) {
        MetricGeometry geometry = metric.geometry();
        if (geometry.kind() != MetricGeometry.Kind.FLAT && geometry.kind() != MetricGeometry.Kind.DIRECTIONS) {
            throw new IllegalArgumentException(
                    "a diagnosis takes the metric euclidean, manhattan, chebyshev, minkowski:P or cosine, not "
                            + metric);
        }
        return new MeasuredMetric(metric, geometry);
    }

    boolean isAngular() {
        return geometry.kind() == MetricGeometry.Kind.DIRECTIONS;
    }

    /** The rows as they are measured. Floats make rows that point the same way equal, whatever their rounding. */
    Vectors place(Vectors rows) {
        return isAngular()
                ? Vectors.generate(
                        rows.size(),
                        rows.dimensions(),
                        Precision.FLOAT,
                        (row, point) -> geometry.place(rows.row(row, point)))
                : rows;
    }
}
