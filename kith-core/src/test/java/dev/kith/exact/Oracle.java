package dev.kith.exact;

import dev.kith.Metric;
import java.util.List;
import java.util.function.ToDoubleBiFunction;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/** A metric beside its textbook formula, which shares no code with the product. */
record Oracle(Metric metric, ToDoubleBiFunction<double[], double[]> formula) {
    static final List<Oracle> ALL = List.of(
            new Oracle(Metric.EUCLIDEAN, (a, b) -> minkowski(a, b, 2)),
            new Oracle(Metric.MANHATTAN, (a, b) -> gaps(a, b).sum()),
            new Oracle(Metric.CHEBYSHEV, (a, b) -> gaps(a, b).max().orElseThrow()),
            new Oracle(Metric.minkowski(3), (a, b) -> minkowski(a, b, 3)),
            new Oracle(Metric.minkowski(1.5), (a, b) -> minkowski(a, b, 1.5)),
            new Oracle(Metric.minkowski(2.7), (a, b) -> minkowski(a, b, 2.7)),
            new Oracle(Metric.HAMMING, (a, b) ->
                    (double) gaps(a, b).filter(gap -> gap != 0).count()),
            new Oracle(Metric.DOT, (a, b) -> -dot(a, b)),
            new Oracle(Metric.COSINE, Oracle::cosine),
            new Oracle(Metric.HAVERSINE, Oracle::greatCircle),
            new Oracle(Metric.customMetric("weighted", Oracle::weighted), Oracle::weighted),
            new Oracle(Metric.custom("squared", Oracle::squared), Oracle::squared));

    double distance(double[] a, double[] b) {
        return formula.applyAsDouble(a, b);
    }

    private static DoubleStream gaps(double[] a, double[] b) {
        return IntStream.range(0, a.length).mapToDouble(i -> Math.abs(a[i] - b[i]));
    }

    private static double minkowski(double[] a, double[] b, double p) {
        double total = 0;
        for (int i = 0; i < a.length; i++) {
            total += Math.pow(Math.abs(a[i] - b[i]), p);
        }
        return Math.pow(total, 1 / p);
    }

    private static double dot(double[] a, double[] b) {
        double total = 0;
        for (int i = 0; i < a.length; i++) {
            total += a[i] * b[i];
        }
        return total;
    }

    private static double cosine(double[] a, double[] b) {
        double lengths = Math.sqrt(dot(a, a)) * Math.sqrt(dot(b, b));
        return lengths == 0 ? 1 : 1 - dot(a, b) / lengths;
    }

    /** Vincenty's formula on a sphere, which is not the one that the product uses. */
    private static double greatCircle(double[] a, double[] b) {
        double from = Math.toRadians(a[0]);
        double to = Math.toRadians(b[0]);
        double east = Math.toRadians(b[1] - a[1]);
        double across = Math.hypot(
                Math.cos(to) * Math.sin(east),
                Math.cos(from) * Math.sin(to) - Math.sin(from) * Math.cos(to) * Math.cos(east));
        return 6_371_008.8
                * Math.atan2(across, Math.sin(from) * Math.sin(to) + Math.cos(from) * Math.cos(to) * Math.cos(east));
    }

    private static double weighted(double[] a, double[] b) {
        double total = 0;
        for (int i = 0; i < a.length; i++) {
            total += (i + 1) * Math.abs(a[i] - b[i]);
        }
        return total;
    }

    private static double squared(double[] a, double[] b) {
        return Math.pow(minkowski(a, b, 2), 2);
    }

    @Override
    public String toString() {
        return metric.toString();
    }
}
