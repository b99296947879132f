package dev.kith.cli.search;

import dev.kith.Index;
import dev.kith.KithFile;
import dev.kith.Query;
import dev.kith.Vectors;
import dev.kith.cli.catalog.Catalog;
import dev.kith.cli.catalog.RowCells;
import dev.kith.cli.catalog.SavedCatalog;
import dev.kith.cli.frame.Action;
import dev.kith.cli.frame.Console;
import dev.kith.cli.frame.UsageException;
import dev.kith.cli.options.ColumnOptions;
import dev.kith.cli.options.InputOptions;
import dev.kith.cli.options.MethodOptions;
import dev.kith.cli.options.MetricOption;
import dev.kith.cli.options.OutputOptions;
import dev.kith.cli.options.WorkOptions;
import dev.kith.io.Features;
import dev.kith.io.Roles;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code kith search}. */
@Command(
        name = "search",
        description = {
            "Find the nearest rows of a data file or an index file.",
            "With neither --point nor --queries, it finds each row's neighbours among the other rows."
        },
        footer = {
            "  kith search cities.csv --point 48.86,2.35 --metric haversine -k 5 --show name",
            "  kith search wine.csv -k 3 --scale standard --where cultivar=A",
            "  kith search base.npy --queries queries.npy --metric cosine --recall 0.95 -o near.csv",
            "  kith search cities.kith --point 48.86,2.35 --radius 250000 --format json"
        })
public final class SearchCommand implements Action {
    @Parameters(paramLabel = "DATA", description = "A data file, an index file, or - for standard input.")
    private Path data;

    @Mixin
    private QueryOptions asked;

    @Option(names = "--show", split = ",", paramLabel = "COLUMN", description = "Columns of the neighbours to show.")
    private List<String> shown = new ArrayList<>();

    @Mixin
    private MetricOption metric;

    @Mixin
    private ScaleOption scale;

    @Mixin
    private MethodOptions method;

    @Mixin
    private OutputOptions output;

    @Mixin
    private ColumnOptions columns;

    @Mixin
    private InputOptions input;

    @Mixin
    private WorkOptions work;

    @Override
    public void run(Console console) throws IOException {
        asked.check();
        output.check(data, asked.file());
        if (Indexes.isKithFile(data)) {
            searchIndexFile(console);
        } else {
            searchDataFile(console);
        }
    }

    private void searchDataFile(Console console) {
        Features features = columns.features(input.read(data, console), Roles.SEARCH, metric.get(), console);
        Catalog catalog = Catalog.of(features);
        List<RowCells> extra = shown.stream().map(catalog::column).toList();
        Queries given = asked.read(catalog.layout(), input, console);
        UnaryOperator<Vectors> scaler = scale.fit(features, given, metric.get(), console);
        Vectors rows = scaler.apply(features.vectors());
        Index.Builder builder = method.builder(metric.get(), work, console)
                .expectedQueries((given == null ? rows : given.points()).size());
        try (Index index = Indexes.build(builder, features, rows)) {
            Queries queries =
                    given == null ? Queries.ownRows(rows, index, catalog) : given.at(scaler.apply(given.points()));
            list(index, catalog, queries, extra, console);
        }
    }

    private void searchIndexFile(Console console) throws IOException {
        try (KithFile file = KithFile.open(data)) {
            Index index = Indexes.of(file, data);
            requireSameSettings(index);
            Catalog catalog = new SavedCatalog(file, index);
            List<RowCells> extra = shown.stream().map(catalog::column).toList();
            Queries given = asked.read(catalog.layout(), input, console);
            list(
                    index,
                    catalog,
                    given == null ? Queries.ownRows(index.vectors(), index, catalog) : given,
                    extra,
                    console);
        }
    }

    private void requireSameSettings(Index index) {
        String remedy = "; search the data file, or make another index with kith index";
        UsageException.require(
                !metric.isGiven() || metric.get().equals(index.metric()),
                data + " was built for the metric " + index.metric() + remedy);
        UsageException.require(
                method.isMetBy(index), data + " is " + index.method() + ", " + Indexes.recall(index) + remedy);
        UsageException.require(
                !columns.isGiven() && !scale.isAsked(), "the features of " + data + " are fixed and unscaled" + remedy);
    }

    private void list(Index index, Catalog catalog, Queries queries, List<RowCells> extra, Console console) {
        if (!index.method().isExact() || method.recall() != null) {
            console.note("Searching by " + index.method().name() + ": " + Indexes.recall(index));
        }
        Query query = asked.query(index, catalog, console).threads(work.threads());
        List<String> header = new ArrayList<>(List.of("query", "rank", "id", "distance"));
        for (String name : shown) {
            header.add(header.contains(name.strip()) ? "data." + name.strip() : name.strip());
        }
        Listing listing = new Listing(index, queries, query, asked.k(), catalog.ids(), extra, console.progress());
        output.write(console, header, listing::write);
    }
}
