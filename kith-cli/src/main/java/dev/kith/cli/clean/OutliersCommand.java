package dev.kith.cli.clean;

import dev.kith.BadValueException;
import dev.kith.Metric;
import dev.kith.cli.frame.Action;
import dev.kith.cli.frame.Console;
import dev.kith.cli.frame.UsageException;
import dev.kith.cli.options.Converters;
import dev.kith.cli.options.MetricOption;
import dev.kith.cli.options.OutputOptions;
import dev.kith.io.Column;
import dev.kith.io.Features;
import dev.kith.learn.Inputs;
import dev.kith.learn.outlier.OutlierDetector;
import dev.kith.learn.outlier.OutlierScore;
import dev.kith.learn.outlier.Outliers;
import dev.kith.learn.table.TableInputs;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code kith outliers}. */
@Command(
        name = "outliers",
        description = "Scores how far each row lies from its neighbours, and lists the most outlying first.",
        footer = {
            "  kith outliers wine.csv --top 10 --report outliers.html",
            "  kith outliers normal.csv new.csv --score distance -k 5"
        })
public final class OutliersCommand implements Action {
    @Parameters(
            index = "0",
            paramLabel = "DATA",
            description = "The rows to score, or to take as normal if NEW is given.")
    private Path data;

    @Parameters(index = "1", arity = "0..1", paramLabel = "NEW", description = "New rows to score against DATA.")
    private @Nullable Path fresh;

    @Option(
            names = "-k",
            paramLabel = "N",
            converter = Converters.Positive.class,
            description = "The neighbours of a row. The default is 20.")
    private int k = 20;

    @Option(
            names = "--score",
            paramLabel = "NAME",
            description = "lof (the default) for the local outlier factor, or distance for that to the k-th neighbour.")
    private OutlierScore score = OutlierScore.LOF;

    @Option(
            names = "--top",
            paramLabel = "N",
            converter = Converters.Positive.class,
            description = "List only the N most outlying rows.")
    private int top = Integer.MAX_VALUE;

    @Option(
            names = "--show",
            split = ",",
            paramLabel = "NAME",
            description = "Columns of the scored rows to copy to the output.")
    private List<String> shown = new ArrayList<>();

    @Option(names = "--report", paramLabel = "FILE.html", description = "Also write a page with plots.")
    private @Nullable Path report;

    @Mixin
    private MetricOption metric;

    @Mixin
    private TableOptions table;

    @Mixin
    private OutputOptions output;

    @Override
    public void run(Console console) throws IOException {
        UsageException.require(
                !metric.get().equals(Metric.DOT),
                "outlier scores do not work with --metric dot, whose distances can be negative");
        output.check(data, fresh);
        if (report != null) {
            OutputOptions.checkTarget(report, data, fresh);
        }
        Features normal = table.features(table.input.read(data, console), metric.get(), console);
        Features scored = fresh == null
                ? normal
                : table.input.readKeepingEmptyRows(fresh, console).matching(normal.layout());
        List<Column> copied =
                shown.stream().map(scored.table()::column).distinct().toList();
        Outliers outliers = find(normal, scored, console);
        int[] ranking = outliers.ranking();
        OutlierPage page = new OutlierPage(outliers, score, scored, ranking);
        console.note(page.describe());
        if (report != null) {
            page.page().write(report);
        }
        boolean named = output.format(console) != OutputOptions.Format.NPY;
        List<String> header = new ArrayList<>(named ? List.of("row", "score", "columns") : List.of("row", "score"));
        copied.forEach(column -> header.add(header.contains(column.name()) ? "new_" + column.name() : column.name()));
        Column id = scored.id().orElse(null);
        output.write(
                console,
                header,
                writer -> writer.rows(Math.min(top, ranking.length), (out, rank) -> {
                    int row = ranking[rank];
                    (id == null ? out.number(row) : out.text(id.text(row))).number(outliers.score(row));
                    if (named) {
                        out.text(OutlierPage.columns(outliers, row));
                    }
                    copied.forEach(column -> out.cell(column, row));
                    out.endRow();
                }));
    }

    private Outliers find(Features normal, Features scored, Console console) {
        OutlierDetector unscaled = OutlierDetector.DEFAULT
                .k(k)
                .score(score)
                .metric(metric.get())
                .threads(table.work.threads())
                .progress(console.progress());
        OutlierDetector detector = table.scaling == null ? unscaled : unscaled.scale(table.scaling);
        Inputs rows = TableOptions.inputs(normal, console);
        try {
            return fresh == null ? detector.find(rows) : detector.find(rows, TableInputs.ofNew(scored));
        } catch (BadValueException e) {
            // DATA is checked first, so a refusal is of NEW only if DATA has a sound value at that place.
            double value = e.row() < rows.size() ? normal.vectors().get(e.row(), e.column()) : 0;
            boolean isLatitude = metric.get().equals(Metric.HAVERSINE) && e.column() == 0;
            throw (Math.abs(value) > (isLatitude ? 90 : Double.MAX_VALUE) ? normal : scored).refuse(e);
        }
    }
}
