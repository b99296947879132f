package dev.kith.cli.compare;

import dev.kith.Index;
import dev.kith.Method;
import dev.kith.Metric;
import dev.kith.Vectors;
import dev.kith.cli.frame.Console;
import dev.kith.cli.frame.Numbers;
import dev.kith.cli.frame.UsageException;
import dev.kith.cli.learn.TargetOptions;
import dev.kith.cli.options.ColumnOptions;
import dev.kith.cli.options.Converters;
import dev.kith.cli.options.InputOptions;
import dev.kith.cli.options.MetricOption;
import dev.kith.cli.options.WorkOptions;
import dev.kith.io.DataException;
import dev.kith.io.Features;
import dev.kith.io.Roles;
import dev.kith.io.Table;
import dev.kith.learn.Dataset;
import dev.kith.learn.Preprocessing;
import dev.kith.learn.Scaling;
import dev.kith.learn.compare.KnownNeighbors;
import dev.kith.learn.compare.SearchWorkload;
import dev.kith.learn.table.TableDataset;
import dev.kith.learn.table.TableInputs;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Reads the rows and the queries of a comparison, and finds their true neighbours. */
final class WorkloadOptions {
    @Parameters(paramLabel = "DATA", description = "The rows to search.")
    Path data;

    @Option(
            names = "--queries",
            paramLabel = "FILE",
            description = "Typical queries. The default is those of an ann-benchmarks file, or else held-out rows.")
    @Nullable
    Path queryFile;

    @Option(
            names = "-k",
            paramLabel = "N",
            converter = Converters.Positive.class,
            description = "How many neighbours to find. The default is 10.")
    private int k = 10;

    @Option(
            names = "--sample",
            paramLabel = "N",
            converter = Converters.Positive.class,
            description = "The most queries to use. The default is 1000.")
    private int sample = 1000;

    @Mixin
    private MetricOption metricOption;

    @Mixin
    TargetOptions target;

    @Option(
            names = "--test-target",
            paramLabel = "COLUMN",
            description = "The targets of --queries, if they are not where --target says.")
    @Nullable
    String queryTarget;

    @Mixin
    private ColumnOptions columns;

    @Mixin
    private InputOptions input;

    @Mixin
    WorkOptions work;

    /** A workload, and where its queries come from, as in "from queries.npy". */
    record Loaded(SearchWorkload workload, String origin) {
        String describe() {
            return "The " + Numbers.grouped(workload.k()) + " nearest of "
                    + Numbers.count(workload.rows().size(), "row") + " in "
                    + Numbers.count(workload.rows().dimensions(), "dimension") + ", by " + workload.metric()
                    + " distance, for " + Numbers.grouped(workload.queries().size())
                    + (workload.queries().size() == 1 ? " query " : " queries ") + origin + ".";
        }
    }

    Loaded read(Console console) {
        UsageException.require(
                queryTarget == null || (queryFile != null && target.isGiven()),
                "--test-target needs --queries and --target");
        UsageException.require(
                !target.weighsOrGroups(),
                "compare takes no --row-weights, --group or --time; leave those columns out with --ignore");
        Table table = input.read(data, console);
        return target.isGiven() ? withTargets(table, console) : withoutTargets(table, console);
    }

    /** A builder for the workload's metric. */
    Index.Builder builder(Metric metric, Console console) {
        return Index.builder()
                .metric(metric)
                .threads(work.threads())
                .seed(work.seed())
                .progress(console.progress());
    }

    private Loaded withoutTargets(Table table, Console console) {
        Features features = columns.features(table, Roles.SEARCH, metricOption.get(), console);
        Vectors rows = checked(features);
        Optional<Table> given = queryFile == null ? table.queries() : Optional.of(input.read(queryFile, console));
        if (given.isEmpty()) {
            QuerySplit split = QuerySplit.holdOut(table.name(), rows.size(), sample, work.seed());
            return solved(rows.select(split.rest()), rows.select(split.queries()), metricOption.get(), null, console);
        }
        Vectors all = checked(given.get().matching(features.layout()));
        int[] picked = QuerySplit.draw(all.size(), sample, work.seed());
        Vectors queries = all.select(picked);
        int[][] lists =
                queryFile == null ? table.trueNeighbors().map(Table::integers).orElse(null) : null;
        if (lists != null && lists.length == all.size()) {
            KnownNeighbors known = new KnownNeighbors(
                    rows,
                    queries,
                    Arrays.stream(picked).mapToObj(query -> lists[query]).toArray(int[][]::new));
            Metric metric =
                    metricOption.isGiven() ? metricOption.get() : known.metric().orElse(Metric.EUCLIDEAN);
            Optional<SearchWorkload> listed = known.workload(metric, k);
            if (listed.isPresent()) {
                return new Loaded(listed.get(), "and their true neighbours from the same file");
            }
            console.note(table.name() + " does not list the " + Math.min(k, rows.size()) + " nearest rows by " + metric
                    + " distance, so exact search finds them.");
            return solved(rows, queries, metric, given.get(), console);
        }
        return solved(rows, queries, metricOption.get(), given.get(), console);
    }

    private Loaded withTargets(Table table, Console console) {
        TableDataset examples = target.read(table, input, columns, metricOption.get(), console);
        Dataset rows = usable(examples);
        Dataset queries;
        Table given = queryFile == null ? null : input.read(queryFile, console);
        if (given == null) {
            QuerySplit split = QuerySplit.holdOut(table.name(), rows.size(), sample, work.seed());
            queries = rows.select(split.queries());
            rows = rows.select(split.rest());
        } else {
            Dataset all = usable(target.readTest(given, queryTarget, examples, input, console));
            queries = all.select(QuerySplit.draw(all.size(), sample, work.seed()));
        }
        Preprocessing encoding = Preprocessing.fit(rows, Scaling.NONE);
        Loaded loaded = solved(
                encoding.apply(rows.inputs()), encoding.apply(queries.inputs()), metricOption.get(), given, console);
        return new Loaded(loaded.workload().withTargets(rows.targets(), queries.targets()), loaded.origin());
    }

    private Loaded solved(Vectors rows, Vectors queries, Metric metric, @Nullable Table given, Console console) {
        return new Loaded(
                SearchWorkload.of(rows, queries, k, builder(metric, console)),
                given == null ? "held out from the rows" : "from " + given.name());
    }

    private Dataset usable(TableDataset examples) {
        Dataset all = examples.data();
        return TableInputs.locating(examples.features(), () -> {
            check(Preprocessing.fit(all, Scaling.NONE).apply(all.inputs()));
            return all.select(all.usableRows());
        });
    }

    private Vectors checked(Features features) {
        if (features.table().size() == 0) {
            throw new DataException(features.table().name(), "there are no rows");
        }
        return TableInputs.locating(features, () -> check(features.vectors()));
    }

    /** Refuses a bad value while its row still has the number that it has in the file. */
    private Vectors check(Vectors rows) {
        Index.builder()
                .metric(metricOption.get())
                .method(Method.scan())
                .expectedQueries(1)
                .build(rows)
                .close();
        return rows;
    }
}
