package dev.kith.cli.search;

import dev.kith.Index;
import dev.kith.Metric;
import dev.kith.Query;
import dev.kith.cli.frame.Console;
import dev.kith.cli.frame.UsageException;
import dev.kith.cli.options.Converters;
import dev.kith.cli.options.InputOptions;
import dev.kith.io.Layout;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;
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
            paramLabel = "FILTER",
            converter = Where.Converter.class,
            description = "Find only rows that pass, as in colour=red or \"amount >= 30 and plan != 'basic'\". "
                    + "It can be repeated.")
    private List<Where> conditions = new ArrayList<>();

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
    Queries read(Layout layout, Metric metric, Supplier<List<String>> names, InputOptions input, Console console) {
        if (file == null) {
            return points.isEmpty() ? null : Queries.of(TypedPoints.parse(points, layout, metric, names));
        }
        return Queries.in(input.read(file, console), layout, metric);
    }

    @Nullable
    Path file() {
        return file;
    }

    /** The columns in which all rows that can be found agree. */
    List<String> fixedColumns() {
        return Where.fixed(conditions);
    }

    int k() {
        return radius != null ? Listing.ALL : k == null ? DEFAULT_K : k;
    }

    Query query(Index index, Function<String, RowCells> columns, Console console) {
        UsageException.require(
                radius == null || radius >= 0 || index.metric().equals(Metric.DOT), "--radius cannot be negative");
        Query query = radius == null ? Query.nearest(k()) : Query.within(radius);
        if (!conditions.isEmpty()) {
            long[] passing = Where.passing(conditions, columns, index.ids());
            if (passing.length == 0) {
                console.note("No row passes --where, which heeds the letter case of text, and tells '7' from 7.");
            }
            query = query.among(passing);
        }
        return effort == null ? query : query.effort(effort);
    }
}
