package dev.kith.cli.options;

import dev.kith.Metric;
import dev.kith.cli.frame.Console;
import dev.kith.io.Features;
import dev.kith.io.Roles;
import dev.kith.io.Table;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** Which columns are the features, and which is the id. */
public final class ColumnOptions {
    @Option(
            names = "--columns",
            split = ",",
            paramLabel = "NAME",
            description = "The features. The default is every numeric column that is not a key.")
    private List<String> columns = new ArrayList<>();

    @Option(names = "--ignore", split = ",", paramLabel = "NAME", description = "Columns that are not features.")
    private List<String> ignored = new ArrayList<>();

    @Option(names = "--id", paramLabel = "NAME", description = "The column of ids. The default is one headed id.")
    private @Nullable String id;

    /** Picks the features of a table for a metric, and says on standard error which they are. */
    public Features features(Table table, Roles base, Metric metric, Console console) {
        Roles roles = metric.equals(Metric.HAVERSINE) ? base.withCoordinates() : base;
        roles = columns.isEmpty() ? roles : roles.withColumns(columns);
        roles = ignored.isEmpty() ? roles : roles.withIgnored(ignored);
        Features features = table.features(id == null ? roles : roles.withId(id));
        console.note(features.describe());
        return features;
    }

    /** Whether the user gave any of these options. */
    public boolean isGiven() {
        return !columns.isEmpty() || !ignored.isEmpty() || id != null;
    }
}
