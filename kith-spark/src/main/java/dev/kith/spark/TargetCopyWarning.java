package dev.kith.spark;

import dev.kith.Precision;
import dev.kith.Vectors;
import dev.kith.learn.Dataset;
import dev.kith.learn.Labels;
import dev.kith.learn.Values;
import dev.kith.learn.internal.train.TargetCopies;
import dev.kith.spark.internal.block.JoinSide;
import dev.kith.spark.internal.block.RowBlock;
import java.util.List;
import java.util.Optional;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/** Looks in a sample of the training rows for features that restate the label, by the rule of {@code dev.kith.learn}. */
final class TargetCopyWarning {
    private TargetCopyWarning() {}

    /** What to tell the user, if there is such a feature beside others. */
    static Optional<String> of(JoinSide training, boolean classes) {
        int dimensions = training.shape().dimensions();
        if (dimensions < 2 || dimensions > TargetCopies.MAX_COLUMNS) {
            return Optional.empty();
        }
        RowBlock rows = RowBlock.of(training.shape(), training.sample(TargetCopies.MAX_SAMPLE));
        double[] labels =
                IntStream.range(0, rows.size()).mapToDouble(rows::label).toArray();
        List<String> copies = TargetCopies.find(Dataset.of(
                Vectors.generate(rows.size(), dimensions, Precision.DOUBLE, rows::point),
                classes ? Labels.of(DoubleStream.of(labels).boxed().toList()) : Values.of(labels)));
        return copies.isEmpty()
                ? Optional.empty()
                : Optional.of("The label has a copy among the features, at position " + String.join(" and ", copies)
                        + " (from 0), so any score will be perfect; leave it out, unless new rows will have it");
    }
}
