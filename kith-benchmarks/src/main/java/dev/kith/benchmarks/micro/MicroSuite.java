package dev.kith.benchmarks.micro;

import dev.kith.benchmarks.frame.Bench;
import dev.kith.benchmarks.frame.Suite;
import dev.kith.benchmarks.frame.Table;
import java.util.Objects;
import org.openjdk.jmh.profile.GCProfiler;
import org.openjdk.jmh.results.Result;
import org.openjdk.jmh.results.RunResult;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.options.Options;
import org.openjdk.jmh.runner.options.OptionsBuilder;
import org.openjdk.jmh.runner.options.VerboseMode;

/** Runs the JMH benchmarks, each in a fresh JVM with this one's flags. Labels are their method names. */
public final class MicroSuite implements Suite {
    @Override
    public void run(Bench bench) throws RunnerException {
        Options options = new OptionsBuilder()
                .include(ApiBenchmark.class.getName() + ".*(" + bench.only() + ")")
                .addProfiler(GCProfiler.class)
                .shouldFailOnError(true)
                .verbosity(VerboseMode.SILENT)
                .build();
        Table table = new Table(
                "JMH, 10,000 uniform float rows, k = 10", "benchmark", "ns", "standard deviation", "bytes allocated");
        for (RunResult run : new Runner(options).run()) {
            Result<?> time = run.getPrimaryResult();
            Result<?> bytes = Objects.requireNonNull(run.getSecondaryResults().get("gc.alloc.rate.norm"));
            table.row(time.getLabel(), time.getScore(), time.getStatistics().getStandardDeviation(), bytes.getScore());
        }
        table.print();
    }
}
