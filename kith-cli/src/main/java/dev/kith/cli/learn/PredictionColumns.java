package dev.kith.cli.learn;

import dev.kith.cli.frame.UsageException;
import dev.kith.io.Column;
import dev.kith.io.Table;
import dev.kith.learn.Labels;
import dev.kith.learn.Targets;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Option;

/** What {@code predict} writes beside each prediction. */
final class PredictionColumns {
    @Option(names = "--probabilities", description = "Add a column with the probability of each class.")
    boolean probabilities;

    @Option(
            names = "--explain",
            description =
                    "Give a line for each neighbour, with its rank, id, distance, weight, target and any adjustment.")
    boolean explain;

    @Option(names = "--show", split = ",", paramLabel = "NAME", description = "Columns of NEW to copy to the output.")
    private List<String> shown = new ArrayList<>();

    /** Refuses a wrong call before the work starts. */
    void check(Table fresh, Targets targets) {
        UsageException.require(!probabilities || targets instanceof Labels, "--probabilities is for classification");
        var _ = shown(fresh);
    }

    List<Column> shown(Table fresh) {
        return shown.stream().map(fresh::column).distinct().toList();
    }
}
