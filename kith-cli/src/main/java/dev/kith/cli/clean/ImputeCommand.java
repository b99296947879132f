package dev.kith.cli.clean;

import dev.kith.Metric;
import dev.kith.cli.frame.Action;
import dev.kith.cli.frame.Console;
import dev.kith.cli.frame.Numbers;
import dev.kith.cli.options.Converters;
import dev.kith.cli.options.OutputOptions;
import dev.kith.cli.report.ResultTable;
import dev.kith.io.Features;
import dev.kith.learn.Choice;
import dev.kith.learn.Inputs;
import dev.kith.learn.Scaling;
import dev.kith.learn.Weighting;
import dev.kith.learn.impute.Imputation;
import dev.kith.learn.impute.Imputer;
import dev.kith.learn.table.TableInputs;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code kith impute}. */
@Command(
        name = "impute",
        description = "Fills each missing cell from the nearest rows that have it, and writes the table.",
        footer = {
            "  kith impute survey.csv -o filled.csv",
            "  kith impute sensors.csv -k 5 --scale none --weights distance"
        })
public final class ImputeCommand implements Action {
    @Parameters(paramLabel = "DATA", description = "A table with missing cells.")
    private Path data;

    @Option(
            names = "-k",
            paramLabel = "N",
            converter = Converters.Positive.class,
            description = "The neighbours to fill from. By default k, the scaling and the weights are chosen by hiding "
                    + "known cells. With a k, the others default to standard and uniform.")
    private @Nullable Integer k;

    @Option(
            names = "--weights",
            paramLabel = "W",
            converter = WeightingConverter.class,
            description = "uniform or distance.")
    private @Nullable Weighting weighting;

    @Mixin
    private TableOptions table;

    @Mixin
    private OutputOptions output;

    static final class WeightingConverter implements ITypeConverter<Weighting> {
        @Override
        public Weighting convert(String text) {
            return Converters.parse(text, Weighting::parse);
        }
    }

    @Override
    public void run(Console console) throws IOException {
        output.check(data);
        Features features = table.features(table.input.readKeepingEmptyRows(data, console), Metric.EUCLIDEAN, console);
        Inputs inputs = TableOptions.inputs(features, console);
        Imputation result =
                TableInputs.locating(features, () -> imputer(console).impute(inputs));
        console.finish();
        FilledTable filled = new FilledTable(features, inputs, result.filled());
        output.write(console, filled.header(), filled::write);
        summary(result).forEach(console::note);
    }

    private Imputer imputer(Console console) {
        Imputer imputer = Imputer.DEFAULT
                .seed(table.work.seed())
                .threads(table.work.threads())
                .progress(console.progress());
        imputer = k == null ? imputer : imputer.k(k);
        imputer = table.scaling == null ? imputer : imputer.scale(table.scaling);
        return weighting == null ? imputer : imputer.weights(weighting);
    }

    private List<String> summary(Imputation result) {
        if (result.columns().isEmpty()) {
            return List.of("No feature has a missing cell.");
        }
        Choice choice = result.choice();
        List<String> lines = new ArrayList<>();
        ResultTable errors = new ResultTable("errors", "column", "filled", "error", "error of the plain mean").whole();
        long cells = 0;
        for (Imputation.FilledColumn column : result.columns()) {
            if (column.isFilled()) {
                cells += column.missing();
                errors.row(column.name(), column.missing(), column.error(), column.baseline());
            } else {
                lines.add("Column " + column.name() + " has no value to fill from, and stays empty.");
            }
        }
        lines.add("Filled " + Numbers.count(cells, "cell") + " with k = " + choice.k() + ", "
                + (choice.scaling() == Scaling.NONE ? "no" : choice.scaling()) + " scaling and " + choice.weighting()
                + " weights.");
        if (k == null) {
            lines.add(
                    "They were chosen by hiding known cells. The error on those is the RMSE or, for categories, the share of mistakes:");
            lines.addAll(errors.lines());
        }
        return lines;
    }
}
