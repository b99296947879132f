package dev.kith.cli.compare;

import dev.kith.Method;
import dev.kith.cli.frame.Action;
import dev.kith.cli.frame.Console;
import dev.kith.cli.frame.UsageException;
import dev.kith.cli.options.Converters;
import dev.kith.cli.options.OutputOptions;
import dev.kith.learn.compare.MethodComparison;
import dev.kith.learn.compare.MethodResult;
import dev.kith.learn.compare.SearchWorkload;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** {@code kith compare}. */
@Command(
        name = "compare",
        description = "Measure every suitable search method on your data, and recommend one.",
        footer = {
            "  kith compare embeddings.npy --metric cosine --report methods.html",
            "  kith compare wine.csv --target cultivar",
            "  kith compare base.npy --queries queries.npy --recall 0.99 --method ivf --method hnsw:degree=48"
        })
public final class CompareCommand implements Action {

    @Option(
            names = "--recall",
            paramLabel = "R",
            converter = Converters.Share.class,
            description = "The recall at which to compare. The default is 0.95.")
    private double recall = 0.95;

    @Option(
            names = "--method",
            paramLabel = "M",
            description = "A method to compare with exact search; repeat it for more. The default is all that suit.")
    private List<Method> named = new ArrayList<>();

    @Option(names = "--report", paramLabel = "FILE.html", description = "Also write a page with the curves.")
    private @Nullable Path report;

    @Mixin
    private WorkloadOptions source;

    @Mixin
    private OutputOptions output;

    @Override
    public void run(Console console) throws IOException {
        OutputOptions.Format format = output.format(console);
        UsageException.require(format != OutputOptions.Format.NPY, "a comparison has text, which .npy cannot hold");
        output.check(source.data, source.queryFile, source.target.file());
        if (report != null) {
            OutputOptions.checkTarget(report, source.data, source.queryFile, source.target.file());
        }
        WorkloadOptions.Loaded loaded = source.read(console);
        SearchWorkload workload = loaded.workload();
        console.note(loaded.describe());
        List<MethodResult> results = measure(workload, console);
        ComparisonTable table = new ComparisonTable(workload, results);
        MethodAdvice advice = MethodAdvice.of(results, workload, recall);
        if (report != null) {
            new ComparePage(table, advice, recall, source.work.threads())
                    .page(String.valueOf(source.data.getFileName()), loaded.describe())
                    .write(report);
        }
        if (format == OutputOptions.Format.TABLE) {
            output.write(console, table.headings(), table::writeRounded);
        } else {
            output.write(console, table.columns(), table::write);
        }
        console.note(advice.headline() + ": " + advice.options());
        console.note(advice.reasons());
    }

    private List<MethodResult> measure(SearchWorkload workload, Console console) throws IOException {
        MethodComparison comparison =
                new MethodComparison(workload, source.builder(workload.metric(), console), recall);
        List<Method> methods = methods(comparison);
        List<MethodResult> results = new ArrayList<>();
        for (Method method : methods) {
            console.progress().report("comparing " + method, results.size(), methods.size());
            results.add(comparison.run(method));
        }
        console.finish();
        return results;
    }

    private List<Method> methods(MethodComparison comparison) {
        SearchWorkload workload = comparison.workload();
        for (Method method : named) {
            UsageException.require(
                    method.supports(workload.metric()),
                    method.name() + " does not support the distance " + workload.metric() + "; these suit the data: "
                            + String.join(
                                    ", ",
                                    comparison.suitable().stream()
                                            .map(Method::name)
                                            .toList()));
        }
        if (named.isEmpty()) {
            return comparison.suitable();
        }
        Stream<Method> baseline = named.stream().anyMatch(Method::isExact) ? Stream.of() : Stream.of(Method.auto());
        return Stream.concat(baseline, named.stream()).distinct().toList();
    }
}
