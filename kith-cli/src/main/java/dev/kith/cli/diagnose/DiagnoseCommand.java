package dev.kith.cli.diagnose;

import dev.kith.BadValueException;
import dev.kith.Metric;
import dev.kith.cli.frame.Action;
import dev.kith.cli.frame.Console;
import dev.kith.cli.frame.UsageException;
import dev.kith.cli.learn.TargetOptions;
import dev.kith.cli.options.ColumnOptions;
import dev.kith.cli.options.InputOptions;
import dev.kith.cli.options.WorkOptions;
import dev.kith.io.DataException;
import dev.kith.io.Features;
import dev.kith.io.Roles;
import dev.kith.io.Table;
import dev.kith.learn.Dataset;
import dev.kith.learn.Inputs;
import dev.kith.learn.Scaling;
import dev.kith.learn.diagnose.Diagnosis;
import dev.kith.learn.diagnose.DiagnosisBuilder;
import dev.kith.learn.table.TableDataset;
import dev.kith.learn.table.TableInputs;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** {@code kith diagnose}. */
@Command(
        name = "diagnose",
        description = "Measure whether nearest neighbours mean anything in your data, and say what to try.",
        footer = {
            "  kith diagnose wine.csv",
            "  kith diagnose wine.csv --target cultivar --report wine.html",
            "  kith diagnose base.npy --queries queries.npy --metric cosine"
        })
public final class DiagnoseCommand implements Action {
    @Spec
    private CommandSpec spec;

    @Parameters(paramLabel = "DATA", description = "A data file, or - for standard input.")
    private Path data;

    @Option(names = "--queries", paramLabel = "FILE", description = "The points that you will search for.")
    private @Nullable Path queryFile;

    @Mixin
    private TargetOptions target;

    @Option(names = "-k", paramLabel = "N", description = "The neighbours of a row. The default is 5.")
    private @Nullable Integer k;

    @Option(
            names = "--metric",
            paramLabel = "M",
            description = "euclidean (the default), manhattan, chebyshev, minkowski:P, cosine or gower.")
    private Metric metric = Metric.EUCLIDEAN;

    @Option(
            names = "--scale",
            paramLabel = "S",
            description = "none, standard, minmax or robust. The default, auto, measures the columns as they are, "
                    + "and tries treatments after the better of none and standard.")
    private String scale = "auto";

    @Option(
            names = "--sample",
            paramLabel = "N",
            description = "The most rows to measure on. The default is 2,000 to 20,000, by the columns.")
    private @Nullable Integer sample;

    @Mixin
    private Presentation presentation;

    @Mixin
    private ColumnOptions columns;

    @Mixin
    private InputOptions input;

    @Mixin
    private WorkOptions work;

    @Override
    public void run(Console console) throws IOException {
        DiagnosisBuilder builder = builder(console);
        UsageException.require(
                target.isGiven()
                        || Stream.of("--task", "--row-weights", "--group", "--time")
                                .noneMatch(spec.commandLine().getParseResult()::hasMatchedOption),
                "--task, --row-weights, --group and --time need a --target");
        presentation.check(console, data, queryFile, target.file());
        Table table = input.read(data, console);
        TableDataset examples = target.isGiven() ? target.read(table, input, columns, metric, console) : null;
        Features features = examples == null
                ? columns.features(table, metric.isGower() ? Roles.PREDICTION : Roles.SEARCH, metric, console)
                : examples.features();
        Features queries =
                queryFile == null ? null : input.read(queryFile, console).matching(features.layout());
        Diagnosis diagnosis = examine(builder, features, examples == null ? null : examples.data(), queries);

        IntFunction<String> rowName = ids(features);
        IntFunction<String> queryName = ids(queries == null ? features : queries);
        NextSteps next = new NextSteps(diagnosis, SuggestedCommand.of(spec), table);
        List<FindingAdvice> advice = diagnosis.findings().stream()
                .map(finding -> FindingAdvice.of(finding, diagnosis, next.after(finding), rowName, queryName))
                .toList();
        Overview overview = new Overview(diagnosis, table.name());
        List<Section> sections = new DiagnosisSections(diagnosis, rowName, queryName).all();
        presentation.show(console, overview.scope(), overview.grid(), sections, advice, overview::page);
    }

    private DiagnosisBuilder builder(Console console) {
        try {
            DiagnosisBuilder settings = Diagnosis.builder()
                    .metric(metric)
                    .seed(work.seed())
                    .threads(work.threads())
                    .progress(console.progress());
            settings = k == null ? settings : settings.k(k);
            settings = sample == null ? settings : settings.sample(sample);
            return scale.strip().equalsIgnoreCase("auto") ? settings : settings.scale(Scaling.parse(scale));
        } catch (IllegalArgumentException e) {
            throw new UsageException(String.valueOf(e.getMessage()));
        }
    }

    private Diagnosis examine(
            DiagnosisBuilder builder, Features features, @Nullable Dataset labelled, @Nullable Features queries) {
        try {
            if (labelled != null) {
                return queries == null
                        ? builder.examine(labelled)
                        : builder.examine(labelled, TableInputs.ofNew(queries));
            }
            if (metric.isGower()) {
                Inputs rows = TableInputs.of(features, _ -> {});
                return queries == null ? builder.examine(rows) : builder.examine(rows, TableInputs.ofNew(queries));
            }
            builder.names(features.names());
            return queries == null
                    ? builder.examine(features.vectors())
                    : builder.examine(features.vectors(), queries.vectors());
        } catch (BadValueException e) {
            throw (queries != null && holds(queries, e, labelled != null || metric.isGower()) ? queries : features)
                    .refuse(e);
        } catch (IllegalArgumentException e) {
            throw new DataException(features.table().name(), String.valueOf(e.getMessage()));
        }
    }

    /** Whether a file has a refused value at the place of a refusal. */
    private static boolean holds(Features file, BadValueException bad, boolean takesMissing) {
        double value = bad.row() < file.vectors().size() ? file.vectors().get(bad.row(), bad.column()) : 0;
        return takesMissing ? Double.isInfinite(value) : !Double.isFinite(value);
    }

    private static IntFunction<String> ids(Features features) {
        return features.id().<IntFunction<String>>map(column -> column::text).orElse(Integer::toString);
    }
}
