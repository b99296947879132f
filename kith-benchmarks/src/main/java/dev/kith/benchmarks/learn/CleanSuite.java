package dev.kith.benchmarks.learn;

import static dev.kith.benchmarks.frame.Table.ratio;

import dev.kith.benchmarks.frame.Bench;
import dev.kith.benchmarks.frame.Command;
import dev.kith.benchmarks.frame.Figures;
import dev.kith.benchmarks.frame.Suite;
import dev.kith.benchmarks.frame.Table;
import dev.kith.benchmarks.frame.Timed;
import dev.kith.io.RowWriter;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** {@code kith outliers} and {@code kith impute} against scikit-learn on normal columns, whole process against whole process. */
public final class CleanSuite implements Suite {
    private static final double AGREEMENT = 1e-6;

    private record Job(String command, int rows, int columns, double missing, List<Object> options) {
        String label() {
            return command + " " + rows + "x" + columns;
        }
    }

    private static final List<Object> OUTLIERS = List.of("-k", 20, "--scale", "none");
    private static final List<Object> IMPUTE = List.of("-k", 5, "--scale", "none", "--weights", "uniform");

    private static final List<Job> JOBS = List.of(
            new Job("outliers", 100_000, 8, 0, OUTLIERS),
            new Job("outliers", 1_000_000, 8, 0, OUTLIERS),
            new Job("outliers", 100_000, 50, 0, OUTLIERS),
            new Job("impute", 10_000, 20, 0.1, IMPUTE),
            new Job("impute", 50_000, 20, 0.1, IMPUTE));

    @Override
    public void run(Bench bench) throws IOException {
        Table table =
                new Table("Outliers and imputation, seconds on all cores", "work", "scikit-learn", "Kith", "speed-up");
        for (Job job :
                JOBS.stream().filter(each -> bench.includes(each.label())).toList()) {
            Path data = write(job, bench.scratch().resolve("data.csv"));
            Path result = bench.scratch().resolve("result.csv");
            Figures peer = bench.peer(job.label(), () -> {
                double seconds = Timed.once(Command.python("clean.py", job.command, data, result)::output)
                        .seconds();
                return new Figures().put("seconds", seconds).put("checksum", checksum(job, result));
            });
            Object[] arguments = Stream.concat(Stream.of(job.command, data, "-o", result), job.options.stream())
                    .toArray();
            double seconds = Timed.once(Command.kith(arguments).quiet()::output).seconds();
            Figures.checkAgreement(job.label(), checksum(job, result), peer.get("checksum"), AGREEMENT);
            table.row(job.label(), peer.get("seconds"), seconds, ratio(peer.get("seconds"), seconds));
        }
        table.print();
    }

    private static Path write(Job job, Path file) throws IOException {
        Random random = new Random(0);
        try (OutputStream out = Files.newOutputStream(file)) {
            RowWriter writer = RowWriter.csv(
                    out,
                    IntStream.range(0, job.columns)
                            .mapToObj(column -> "x" + column)
                            .toList());
            for (int row = 0; row < job.rows; row++) {
                for (int column = 0; column < job.columns; column++) {
                    writer.number(
                            random.nextDouble() < job.missing
                                    ? Double.NaN
                                    : Math.rint(1e6 * random.nextGaussian()) / 1e6);
                }
                writer.endRow();
            }
            writer.finish();
        }
        return file;
    }

    /** The sum of the squares of the cells, or of the scores' excess over 1, in which a single wrong one shows. */
    private static double checksum(Job job, Path result) {
        var table = dev.kith.io.Table.read(result);
        return job.missing > 0
                ? table.columns().stream()
                        .flatMapToDouble(column -> DoubleStream.of(column.numbers()))
                        .map(value -> value * value)
                        .sum()
                : DoubleStream.of(table.column("score").numbers())
                        .map(score -> (score - 1) * (score - 1))
                        .sum();
    }
}
