package dev.kith.benchmarks.command;

import static dev.kith.benchmarks.frame.Table.ratio;

import dev.kith.benchmarks.frame.Bench;
import dev.kith.benchmarks.frame.Command;
import dev.kith.benchmarks.frame.Figures;
import dev.kith.benchmarks.frame.Folders;
import dev.kith.benchmarks.frame.Suite;
import dev.kith.benchmarks.frame.Table;
import dev.kith.benchmarks.frame.Timed;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Locale;

/** Whole commands on CSV files, from process start to the last line, beside scripts of pandas and scikit-learn. */
public final class CommandSuite implements Suite {
    private static final int K = 10;

    /** Each command at each size, as rows and columns. The script's training and imputation are quadratic. */
    private enum Job {
        SEARCH(RandomCsv.SHORT, new int[][] {{100, 16}, {2_000, 16}, {10_000, 50}, {200_000, 3}, {1_000_000, 3}}),
        PREDICT(RandomCsv.LABELLED, new int[][] {{100, 16}, {10_000, 16}, {1_000_000, 3}}),
        TRAIN(RandomCsv.LABELLED, new int[][] {{100, 16}, {10_000, 16}}),
        OUTLIERS(RandomCsv.SHORT, new int[][] {{100, 16}, {10_000, 16}, {1_000_000, 3}}),
        IMPUTE(RandomCsv.GAPS, new int[][] {{100, 16}, {10_000, 16}});

        @SuppressWarnings("ImmutableEnumChecker") // never written
        private final int[][] shapes;

        private final RandomCsv kind;

        Job(RandomCsv kind, int[][] shapes) {
            this.kind = kind;
            this.shapes = shapes;
        }

        String command() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    @Override
    public void run(Bench bench) throws IOException {
        Table table = new Table(
                "`kith COMMAND FILE.csv`, whole process on all cores, seconds",
                "command and file",
                "pandas and scikit-learn",
                "Kith",
                "ratio");
        if (bench.includes("search wine.csv")) {
            compare(table, Job.SEARCH, Folders.PROJECT.resolve("examples", "wine.csv"), bench.scratch(), 10);
        }
        for (Job job : Job.values()) {
            for (int[] shape : job.shapes) {
                String name = shape[0] + "x" + shape[1] + ".csv";
                if (bench.includes(job.command() + " " + name)) {
                    compare(
                            table,
                            job,
                            job.kind.write(bench.scratch().resolve(name), shape[0], shape[1]),
                            bench.scratch(),
                            2);
                }
            }
        }
        table.print();
    }

    private static void compare(Table table, Job job, Path file, Path scratch, int runs) {
        Command command = switch (job) {
            case SEARCH, OUTLIERS, IMPUTE -> Command.kith(job.command(), file, "-k", K);
            case PREDICT -> Command.kith("predict", file, file, "--target", "label", "-k", K);
            case TRAIN -> Command.kith("train", file, "--target", "label", "-o", scratch.resolve("model.kith"));
        };
        Timed<String> python = Timed.bestOf(runs, Command.python("commands.py", job.command(), file, K)::output);
        Timed<String> kith = Timed.bestOf(runs, command.quiet()::output);
        if (job == Job.SEARCH) {
            Figures.checkAgreement(
                    "the distances in " + file, distances(kith.result()), distances(python.result()), 1e-9);
        } else if (job != Job.TRAIN) {
            Figures.checkAgreement(
                    "the lines for " + file,
                    (double) kith.result().lines().count(),
                    (double) python.result().lines().count(),
                    1e-9);
        }
        table.row(
                job.command() + " " + file.getFileName(),
                python.seconds(),
                kith.seconds(),
                ratio(python.seconds(), kith.seconds()));
    }

    private static double distances(String csv) {
        return csv.lines()
                .skip(1)
                .mapToDouble(line -> Double.parseDouble(line.substring(line.lastIndexOf(',') + 1)))
                .sum();
    }
}
