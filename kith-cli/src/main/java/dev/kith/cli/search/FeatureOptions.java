package dev.kith.cli.search;

import dev.kith.Metric;
import dev.kith.cli.frame.Console;
import dev.kith.cli.frame.RemedyOptions;
import dev.kith.cli.frame.UsageException;
import dev.kith.cli.options.ColumnOptions;
import dev.kith.cli.options.MetricOption;
import dev.kith.io.Column;
import dev.kith.io.DataException;
import dev.kith.io.Features;
import dev.kith.io.Roles;
import dev.kith.io.Table;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The features and the metric, which are chosen together. */
final class FeatureOptions {
    @Mixin
    private MetricOption metric;

    @Option(
            names = "--column-weights",
            split = ",",
            paramLabel = "NAME=W",
            description = "How much columns count under gower. The others count 1.")
    private Map<String, Double> weights = new LinkedHashMap<>();

    @Mixin
    private ColumnOptions columns;

    /**
     * Picks the features and the metric, and says on standard error what was guessed.
     *
     * @param fixed the columns in which all rows that can be found agree
     */
    SearchTable choose(Table table, List<String> fixed, Console console) {
        Metric chosen = metric.get();
        UsageException.require(weights.isEmpty() || chosen.isGower(), "--column-weights needs --metric gower");
        Roles base = chosen.isGower() ? Roles.PREDICTION : Roles.SEARCH;
        Roles roles = columns.roles(table, base, chosen);
        Features features = features(table, roles);
        List<String> constant = chosen.equals(Metric.HAVERSINE) || features.areCoordinates()
                ? List.of()
                : constant(features, roles, fixed);
        if (!constant.isEmpty()) {
            roles = roles.withIgnored(constant);
            features = table.features(roles);
        }
        boolean isGeographic = !metric.isGiven() && features.areCoordinates();
        features = isGeographic ? table.features(roles.withCoordinates()) : features;
        UsageException.require(
                chosen.isGower() || features.categorical().isEmpty(), "--categories needs --metric gower");

        console.note(RemedyOptions.summary(features));
        if (!constant.isEmpty()) {
            console.note("Leaving out " + String.join(", ", constant) + ", which --where fixes (or set --columns).");
        }
        if (isGeographic) {
            console.note("Using haversine: distances are metres, and a point is latitude,longitude (or set --metric).");
        }
        return new SearchTable(features, isGeographic ? Metric.HAVERSINE : chosen.isGower() ? gower(features) : chosen);
    }

    /** Whether these options ask for no other metric than an index has. */
    boolean allowsMetric(Metric existing) {
        return !metric.isGiven() || metric.get().toString().equals(existing.toString());
    }

    /** Whether the user said anything about columns. */
    boolean namesColumns() {
        return columns.isGiven() || !weights.isEmpty();
    }

    private Features features(Table table, Roles roles) {
        try {
            return table.features(roles);
        } catch (DataException e) {
            boolean isAllText =
                    table.size() > 0 && table.columns().stream().allMatch(column -> column.kind() == Column.Kind.TEXT);
            if (!isAllText || metric.get().isGower()) {
                throw e;
            }
            throw new IllegalArgumentException(RemedyOptions.message(e) + "; --metric gower compares text", e);
        }
    }

    /** The default features that are fixed, unless that is all of them. */
    private static List<String> constant(Features features, Roles roles, List<String> fixed) {
        List<Column> used = Stream.concat(features.numeric().stream(), features.categorical().stream())
                .toList();
        List<String> constant = fixed.stream()
                .map(features.table()::column)
                .distinct()
                .filter(used::contains)
                .map(Column::name)
                .toList();
        return roles.columns().isEmpty() && constant.size() < used.size() ? constant : List.of();
    }

    private Metric gower(Features features) {
        boolean[] categorical = GowerPoints.categorical(features);
        List<String> names = GowerPoints.names(features, Metric.gower(categorical));
        double[] byColumn = new double[categorical.length];
        Arrays.fill(byColumn, 1);
        weights.forEach((name, weight) -> {
            int column = names.indexOf(features.table().column(name).name());
            UsageException.require(column >= 0, "--column-weights names " + name + ", which is no feature");
            byColumn[column] = weight;
        });
        return Metric.gower(categorical, byColumn);
    }
}
