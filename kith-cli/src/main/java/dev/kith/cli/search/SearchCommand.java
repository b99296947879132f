package dev.kith.cli.search;

import dev.kith.Index;
import dev.kith.KithFile;
import dev.kith.Query;
import dev.kith.Vectors;
import dev.kith.cli.frame.Action;
import dev.kith.cli.frame.Console;
import dev.kith.cli.frame.UsageException;
import dev.kith.cli.options.IndexOptions;
import dev.kith.cli.options.InputOptions;
import dev.kith.cli.options.OutputOptions;
import dev.kith.cli.options.WorkOptions;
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
            "  kith search customers.csv --metric gower --where \"amount >= 30 and plan != 'basic'\"",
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
    private FeatureOptions features;

    @Mixin
    private ScaleOption scale;

    @Mixin
    private IndexOptions method;

    @Mixin
    private OutputOptions output;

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
        SearchTable table = features.choose(input.read(data, console), asked.fixedColumns(), console);
        List<RowCells> extra = shown.stream().map(table::column).toList();
        Queries given = asked.read(table.features().layout(), table.metric(), table::names, input, console);
        UnaryOperator<Vectors> scaler = scale.fit(table, given, console);
        Vectors rows = scaler.apply(table.points());
        given = given == null ? null : given.at(scaler.apply(given.points()));
        Index.Builder builder = method.builder(table.metric(), work, console)
                .expectedQueries((given == null ? rows : given.points()).size());
        if (given != null && method.recall() != null) {
            given.calibrate(builder, table.metric());
        }
        try (Index index = table.build(builder, rows, console)) {
            Queries queries = given == null ? Queries.ownRows(rows, index, table.ids()) : given;
            list(index, table.ids(), asked.query(index, table::column, console), queries, extra, console);
        }
    }

    private void searchIndexFile(Console console) throws IOException {
        try (KithFile file = KithFile.open(data)) {
            IndexFile saved = IndexFile.of(file, data);
            Index index = saved.index();
            requireSameSettings(index);
            List<RowCells> extra = shown.stream().map(saved::column).toList();
            Queries given = asked.read(saved.layout(), index.metric(), saved::features, input, console);
            Queries queries = given == null ? Queries.ownRows(index.vectors(), index, saved.ids()) : given;
            list(index, saved.ids(), asked.query(index, saved::column, console), queries, extra, console);
        }
    }

    private void requireSameSettings(Index index) {
        String remedy = "; search the data file, or make another index with kith index";
        UsageException.require(
                features.allowsMetric(index.metric()), data + " was built for the metric " + index.metric() + remedy);
        UsageException.require(
                method.isMetBy(index), data + " is " + index.method() + ", " + Indexes.recall(index) + remedy);
        UsageException.require(
                !features.namesColumns() && !scale.isAsked(),
                "the features of " + data + " are fixed and unscaled" + remedy);
    }

    private void list(Index index, RowCells ids, Query query, Queries queries, List<RowCells> extra, Console console) {
        if (!index.method().isExact() || method.recall() != null) {
            console.note("Searching by " + index.method().name() + ": " + Indexes.recall(index));
        }
        List<String> header = new ArrayList<>(List.of("query", "rank", "id", "distance"));
        for (String name : shown) {
            header.add(header.contains(name.strip()) ? "data." + name.strip() : name.strip());
        }
        Listing listing = new Listing(index, queries, query, work.threads(), asked.k(), ids, extra, console.progress());
        output.write(console, header, listing::write);
    }
}
