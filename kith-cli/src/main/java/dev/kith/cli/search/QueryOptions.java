package dev.kith.cli.search;

import dev.kith.Index;
import dev.kith.Metric;
import dev.kith.Query;
import dev.kith.cli.catalog.Catalog;
import dev.kith.cli.frame.Console;
import dev.kith.cli.frame.UsageException;
import dev.kith.cli.options.Converters;
import dev.kith.cli.options.InputOptions;
import dev.kith.io.Layout;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** Where to search, and what to find there. */
final class QueryOptions {
    private static final int DEFAULT_K = 10;

    @Option(names = "--point", paramLabel = "X,Y,...", description = "A point to search around. It can be repeated.")
    private List<String> points = new ArrayList<>();

    @Option(names = "--queries", paramLabel = "FILE", description = "A file of points to search around.")
    private @Nullable Path file;

    @Option(
            names = "-k",
            paramLabel = "N",
            converter = Converters.Positive.class,
            description = "How many neighbours to find. The default is " + DEFAULT_K + ".")
    private @Nullable Integer k;

    @Option(names = "--radius", paramLabel = "R", description = "Find every row at or within this distance.")
    private @Nullable Double radius;

    @Option(
            names = "--where",
            paramLabel = "COLUMN=VALUE",
            converter = Condition.Converter.class,
            description = "Find only rows with this value, or with != only rows without it. It can be repeated.")
    private List<Condition> conditions = new ArrayList<>();

    @Option(
            names = "--effort",
            paramLabel = "N",
            converter = Converters.Positive.class,
            description = "How hard an approximate method tries: more effort, more recall.")
    private @Nullable Integer effort;

    /** Refuses a wrong call before any file is read. */
    void check() {
        UsageException.require(points.isEmpty() || file == null, "give --point or --queries, not both");
        UsageException.require(k == null || radius == null, "give -k or --radius, not both");
        UsageException.require(radius == null || !radius.isNaN(), "--radius takes a number");
    }

    /** The points that were given, or null if each row is to be searched around. */
    @Nullable
    Queries read(Layout layout, InputOptions input, Console console) {
        if (file == null) {
            return points.isEmpty() ? null : Queries.parse(points, layout);
        }
        return Queries.in(input.read(file, console), layout);
    }

    @Nullable
    Path file() {
        return file;
    }

    int k() {
        return radius != null ? Listing.ALL : k == null ? DEFAULT_K : k;
    }

    Query query(Index index, Catalog catalog, Console console) {
        UsageException.require(
                radius == null || radius >= 0 || index.metric().equals(Metric.DOT), "--radius cannot be negative");
        Query query = radius == null ? Query.nearest(k()) : Query.within(radius);
        if (!conditions.isEmpty()) {
            long[] passing = Condition.passing(conditions, catalog, index.ids());
            if (passing.length == 0) {
                console.note("No row passes --where, which heeds the letter case of values.");
            }
            query = query.where(Condition.among(passing));
        }
        return effort == null ? query : query.effort(effort);
    }
}
