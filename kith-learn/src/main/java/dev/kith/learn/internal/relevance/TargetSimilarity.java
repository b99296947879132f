package dev.kith.learn.internal.relevance;

import dev.kith.learn.Labels;
import dev.kith.learn.Targets;
import dev.kith.learn.Values;
import dev.kith.learn.internal.numeric.Quantiles;
import java.util.stream.IntStream;

/** How alike two rows' targets are, from 0 to 1. */
@FunctionalInterface
public interface TargetSimilarity {
    double between(int one, int other);

    /** Classes are the same or not. Numbers are compared by rank, so that no outlier counts for more than a row. */
    static TargetSimilarity of(Targets targets) {
        return switch (targets) {
            case Labels<?> labels -> {
                int[] codes = labels.codes();
                yield (one, other) -> codes[one] == codes[other] ? 1 : 0;
            }
            case Values values -> {
                double[][] ranks = IntStream.range(0, values.width())
                        .mapToObj(target -> Quantiles.ranks(values.column(target)))
                        .toArray(double[][]::new);
                yield (one, other) -> {
                    double gaps = 0;
                    for (double[] rank : ranks) {
                        gaps += Math.abs(rank[one] - rank[other]);
                    }
                    return 1 - gaps / ranks.length;
                };
            }
        };
    }
}
