package dev.kith.cli.compare;

import dev.kith.Method;
import dev.kith.cli.frame.Action;
import dev.kith.cli.frame.Console;
import dev.kith.cli.frame.UsageException;
import dev.kith.cli.options.Converters;
import dev.kith.cli.options.OutputOptions;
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
    /** A timing takes longer on more data, where it is small beside the builds. */
    private static final double SECONDS_PER_NUMBER = 1e-7;

    private static final double SHORTEST_TIMING = 0.02;
    private static final double LONGEST_TIMING = 0.15;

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
        Workload workload = source.read(console);
        console.note(ComparePage.describe(workload));
        List<Standing> standings = measure(workload, console);
        Findings findings = new Findings(workload, standings);
        Advice advice = Advice.of(standings, workload, recall);
        if (report != null) {
            new ComparePage(findings, advice, recall, source.work.threads())
                    .page(String.valueOf(source.data.getFileName()))
                    .write(report);
        }
        if (format == OutputOptions.Format.TABLE) {
            output.write(console, findings.headings(), findings::writeRounded);
        } else {
            output.write(console, findings.columns(), findings::write);
        }
        console.note(advice.headline() + ": " + advice.options());
        console.note(advice.reasons());
    }

    private List<Standing> measure(Workload workload, Console console) throws IOException {
        List<Method> methods = methods(workload);
        double numbers = (double) workload.rows().size() * workload.rows().dimensions();
        double seconds = Math.clamp(SECONDS_PER_NUMBER * numbers, SHORTEST_TIMING, LONGEST_TIMING);
        Contest contest = new Contest(workload, source.builder(workload.metric(), console), recall, seconds);
        List<Standing> standings = new ArrayList<>();
        for (Method method : methods) {
            console.progress().report("comparing " + method, standings.size(), methods.size());
            standings.add(contest.run(method));
        }
        console.finish();
        return standings;
    }

    private List<Method> methods(Workload workload) {
        for (Method method : named) {
            UsageException.require(
                    method.supports(workload.metric()),
                    method.name() + " does not support the distance " + workload.metric() + "; these suit the data: "
                            + String.join(
                                    ", ",
                                    Contest.suitable(workload).stream()
                                            .map(Method::name)
                                            .toList()));
        }
        if (named.isEmpty()) {
            return Contest.suitable(workload);
        }
        Stream<Method> baseline = named.stream().anyMatch(Method::isExact) ? Stream.of() : Stream.of(Method.auto());
        return Stream.concat(baseline, named.stream()).distinct().toList();
    }
}
