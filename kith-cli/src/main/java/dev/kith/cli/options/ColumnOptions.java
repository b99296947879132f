package dev.kith.cli.options;

import dev.kith.Metric;
import dev.kith.cli.frame.Console;
import dev.kith.cli.frame.RemedyOptions;
import dev.kith.io.Features;
import dev.kith.io.Roles;
import dev.kith.io.Table;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** Which columns are the features, and which is the id. */
public final class ColumnOptions {
    @Option(
            names = "--columns",
            paramLabel = "NAME,...",
            description = "The features. The default is every numeric column that is not a key.")
    private List<String> columns = new ArrayList<>();

    @Option(names = "--ignore", paramLabel = "NAME,...", description = "Columns that are not features.")
    private List<String> ignored = new ArrayList<>();

    @Option(
            names = "--categories",
            paramLabel = "NAME,...",
            description = "Columns that hold categories, even if they look like numbers.")
    private List<String> categories = new ArrayList<>();

    @Option(names = "--id", paramLabel = "NAME", description = "The column of ids. The default is one headed id.")
    private @Nullable String id;

    /** Picks the features of a table for a metric, and says on standard error which they are. */
    public Features features(Table table, Roles base, Metric metric, Console console) {
        Features features = table.features(roles(table, base, metric));
        console.note(RemedyOptions.summary(features));
        return features;
    }

    /** Adds these options to the roles of a job. */
    public Roles roles(Table table, Roles base, Metric metric) {
        Roles roles = metric.equals(Metric.HAVERSINE) ? base.withCoordinates() : base;
        roles = columns.isEmpty() ? roles : roles.withColumns(names(columns, table));
        roles = ignored.isEmpty() ? roles : roles.withIgnored(names(ignored, table));
        roles = categories.isEmpty() ? roles : roles.withCategories(names(categories, table));
        return id == null ? roles : roles.withId(id);
    }

    /** Commas part names, unless a column has the whole text as its name. */
    private static List<String> names(List<String> values, Table table) {
        return values.stream()
                .flatMap(value -> table.find(value).isPresent() ? Stream.of(value) : Stream.of(value.split(",")))
                .toList();
    }

    /** Whether the user gave any of these options. */
    public boolean isGiven() {
        return !columns.isEmpty() || !ignored.isEmpty() || !categories.isEmpty() || id != null;
    }
}
