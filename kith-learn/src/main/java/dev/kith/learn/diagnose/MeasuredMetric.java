package dev.kith.learn.diagnose;

import dev.kith.Metric;
import dev.kith.MetricGeometry;
import dev.kith.Precision;
import dev.kith.Vectors;
import dev.kith.learn.Dataset;
import dev.kith.learn.Inputs;
import dev.kith.learn.Preprocessing;
import dev.kith.learn.Scaling;
import dev.kith.learn.Step;
import dev.kith.learn.Transform;
import dev.kith.learn.Values;
import java.util.Arrays;
import java.util.List;

/**
 * A metric as the measurements need it: a sum over columns that obeys the triangle inequality. Cosine is neither, so it
 * is measured as the Euclidean distance between rows of length 1, which ranks neighbours alike. Gower is
 * measured as the Manhattan distance between rows that are encoded to give the same distances.
 *
 * @param asked the user's metric
 */
record MeasuredMetric(Metric asked, MetricGeometry geometry) {
    static MeasuredMetric of(Metric metric) {
        MetricGeometry geometry = (metric.equals(Metric.GOWER) ? Metric.MANHATTAN : metric).geometry();
        if (geometry.kind() != MetricGeometry.Kind.FLAT && geometry.kind() != MetricGeometry.Kind.DIRECTIONS) {
            throw new IllegalArgumentException(
                    "a diagnosis takes the metric euclidean, manhattan, chebyshev, minkowski:P, cosine or gower, not "
                            + metric);
        }
        return new MeasuredMetric(metric, geometry);
    }

    /** The metric by which the encoded table is searched. */
    Metric searched() {
        return asked.isGower() ? Metric.MANHATTAN : asked;
    }

    /** What encodes a mixed table for Gower: numbers over their range, and half for each side of a category's mismatch. */
    static Preprocessing gowerEncoding(Inputs inputs) {
        Step averaging = training -> new Transform() {
            private final int width = training.rows().dimensions();
            private final int numbers = inputs.numberNames().size();

            @Override
            public int dimensions() {
                return width;
            }

            @Override
            public void apply(double[] row, double[] image) {
                Arrays.setAll(image, column -> row[column] / inputs.columns() / (column < numbers ? 1 : 2));
            }

            @Override
            public List<String> names(List<String> names) {
                return names;
            }
        };
        return Preprocessing.fit(Dataset.of(inputs, Values.of(new double[inputs.size()])), Scaling.MINMAX, averaging);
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
