package dev.kith.cli.options;

import dev.kith.Metric;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** How distances are measured. */
public final class MetricOption {
    @Option(
            names = "--metric",
            paramLabel = "M",
            description = "euclidean (the default), manhattan, chebyshev, minkowski:P, cosine, dot, haversine, "
                    + "hamming, jaccard, gower or mahalanobis.")
    private @Nullable Metric metric;

    /** The metric, which is Euclidean unless another is given. */
    public Metric get() {
        return metric == null ? Metric.EUCLIDEAN : metric;
    }

    /** Whether the user named one. */
    public boolean isGiven() {
        return metric != null;
    }
}
